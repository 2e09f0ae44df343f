// The part of LatexConverter for what olymp.sty adds, and so Polygon and CMS's booklets.

#include <fnmatch.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "statement/latex.hpp"
#include "statement/wording.hpp"

namespace judge::statement::markup {

bool LatexConverter::convert_olymp_command(std::string_view name, TexInput& input) {
  static const std::map<std::string_view, std::string> kSections{
      {"InputFile", "Input"},
      {"OutputFile", "Output"},
      {"Interaction", "Interaction"},
      {"Scoring", "Scoring"},
      {"Subtasks", "Subtasks"},
      {"Constraints", "Constraints"},
      {"Implementation", "Implementation"},
      {"Specification", "Specification"},
      {"SampleGrader", "Sample grader"},
      {"Grader", "Sample grader"},
      {"Note", "Note"},
      {"Notes", "Notes"},
      {"Explanation", "Explanation"},
      {"Explanations", "Explanation"}};
  if (kSections.contains(name)) {
    convert_heading("h2", tokenise(translated(kSections.at(name), language_)));
  } else if (name == "createsection") {
    const std::string command = text_of_tokens(input.argument());
    macros_[command] = {.body = tokenise("\\section{" + source_of_tokens(input.argument()) + '}')};
  } else if (is_one_of(name, "inputfile outputfile")) {
    flow_.put(name == "inputfile" ? "stdin" : "stdout", {.is_code = true});
  } else if (is_one_of(name, "t s")) {
    convert(input.argument(), {font_.is_bold, font_.is_italic, true});
  } else if (name == "epigraph") {
    flow_.block("blockquote", {}, [&] {
      convert(input.argument());
      flow_.line("p", {{"class", "right"}}, [&] { convert(input.argument()); });
    });
  } else {
    // Each sample has headings of its own.
    return is_one_of(name, "Example Examples");
  }
  return true;
}

bool LatexConverter::convert_olymp_environment(const std::string& name, TexInput& body) {
  if (name == "problem") {
    is_olymp_ = true;
    convert_heading("h1", body.argument());
    // The package has the last word on the files and the limits.
    for (int i = 0; i < 4 && body.next().is("{"); ++i) body.argument();
    convert(body.rest());
    return true;
  }
  // CMS's booklets keep the editorial in the statement, and show it only on request.
  if (name == "solution") return true;
  if (!is_one_of(name, "example examplewide")) return false;
  const auto typed = [](const TexTokens& tokens) {
    std::string text;
    for (const TexToken& token : tokens) text += token.text == "~" ? " " : token.text;
    return text;
  };
  const auto from_file = [&](const TexTokens& tokens) {
    Attachments& attachments = out_.attachments();
    const std::optional<fs::path> file = attachments.find(text_of_tokens(tokens));
    // Any other name could be that of a secret test, which a statement must not show.
    const auto is_named = [&](const char* pattern) {
      return fnmatch(pattern, file->filename().c_str(), 0) == 0;
    };
    if (!file || !(is_named("example*") || is_named("*.input*.txt") || is_named("*.output*.txt")))
      throw InputError("a sample's file is missing");
    attachments.note_use(*file);
    std::string text = attachments.read_text(*file);
    count_steps(text.size() / 8);
    return text;
  };
  Node samples{Node::kSamples};
  try {
    while (!body.is_empty()) {
      const TexToken token = body.take();
      if (!token.is_command("exmp") && !token.is_command("exmpfile")) continue;
      Node& sample = samples.children.emplace_back(Node{Node::kSample});
      for (int i = 0; i < 2; ++i) {
        sample.children.push_back(Node::of_text(
            token.is_command("exmp") ? typed(body.argument()) : from_file(body.argument())));
      }
    }
  } catch (const InputError&) {
    samples.children.clear();  // so the problem's own sample tests are shown
  }
  flow_.end_paragraph();
  out_.add(std::move(samples));
  return true;
}

}  // namespace judge::statement::markup

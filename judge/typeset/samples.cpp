#include "typeset/samples.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "evaluate/evaluator.hpp"
#include "evaluate/setter_programs.hpp"
#include "formats/package.hpp"
#include "statement/wording.hpp"

namespace judge::typeset {
namespace {

using statement::Node;

constexpr Bytes kLongestSample = 16 * kKiB;
/// The characters of a line that fit into half the width of a page.
constexpr std::size_t kHalfLine = 40;

/// With no space at the end of a line or of the text.
std::string tidy_lines(std::string_view text) {
  std::string tidy;
  for (const std::string& line : split(text, '\n'))
    tidy += line.substr(0, line.find_last_not_of(" \t\r") + 1) + '\n';
  return tidy.substr(0, tidy.find_last_not_of('\n') + 1);
}

/// The ICPC's format lets a file beside a sample say what a statement shows of it.
std::optional<std::string> shown_instead(const Problem& problem, const Test& test,
                                         const std::string& extension) {
  const auto* input = std::get_if<DataFile>(&test.input);
  if (input == nullptr) return std::nullopt;
  const fs::path file = fs::path(input->path).replace_extension(extension);
  const bool is_known = extension == ".interaction" || problem.origin.format.starts_with("icpc");
  if (!is_known || !is_there(file)) return std::nullopt;
  return read_text_file(problem.origin.files->admit(file), 16 * kMiB);
}

/// What the reference and the interactor say to each other, by the name of each sample.
std::map<std::string, std::string> record_conversations(const Problem& problem,
                                                        const evaluate::PreparedProblem& prepared,
                                                        evaluate::Context& context) {
  std::map<std::string, std::string> conversations;
  if (!problem.authoring.reference) return conversations;
  const evaluate::Evaluator evaluator(problem.judging, context);
  const language::Program reference = evaluate::compile_setter_program(
      "the reference", *problem.authoring.reference, problem.judging, context);
  for (const auto& [group, test, data] : evaluate::list_tests(problem.judging, prepared.tests)) {
    if (!group->sample) continue;
    const evaluate::Evaluation evaluation =
        evaluator.evaluate(reference, *data, {setter_limits(problem.judging.limits), true});
    if (evaluation.judgement.verdict != Verdict::kAC) continue;
    // A transcript has a space after each sign, and the ICPC's files do not.
    conversations[test->name] =
        substitute('\n' + evaluation.transcript, {{"\n< ", "\n<"}, {"\n> ", "\n>"}}).substr(1);
  }
  return conversations;
}

Node element(const std::string& tag, const std::string& kind, const std::string& text) {
  Node node{tag, {}, {Node::of_text(text)}};
  if (!kind.empty()) node.attributes["class"] = kind;
  return node;
}

Node conversation_node(const std::string& text, std::size_t number, const std::string& language) {
  const auto title = [&](const char* phrase) { return statement::translated(phrase, language); };
  Node node{"div",
            {{"class", "conversation"}},
            {{"h4",
              {},
              {element("span", "", title("Read")),
               element("span", "", fmt::format("{} {}", title("Sample interaction"), number)),
               element("span", "", title("Write"))}}}};
  for (const std::string& line : split(tidy_lines(text), '\n')) {
    const bool has_sign = line.starts_with('<') || line.starts_with('>');
    const std::string side = !has_sign ? "pause" : line[0] == '<' ? "read" : "write";
    const std::string said = line.substr(has_sign ? 1 : 0);
    if (node.children.back().has_class(side)) {
      node.children.back().children[0].text += '\n' + said;
    } else {
      node.children.push_back(element("pre", side, said));
    }
  }
  return node;
}

Node sample_node(const Sample& sample, std::size_t number, const std::string& language) {
  if (!sample.conversation.empty()) return conversation_node(sample.conversation, number, language);
  const bool is_wide =
      std::ranges::any_of(split(sample.input + '\n' + sample.output, '\n'),
                          [](const std::string& line) { return line.size() > kHalfLine; });
  Node node{"div", {{"class", is_wide ? "sample wide" : "sample"}}};
  for (const auto& [phrase, text] :
       {std::pair("Sample input", sample.input), {"Sample output", sample.output}}) {
    const std::string title = fmt::format("{} {}", statement::translated(phrase, language), number);
    node.children.push_back(
        {"div", {}, {element("h4", "", title), element("pre", "", tidy_lines(text))}});
  }
  return node;
}

/// Environments that only group paragraphs would hide the places between them.
void add_blocks(Node& parent, std::vector<Node>& blocks) {
  for (Node& child : parent.children) {
    if (child.tag == "div" && child.attributes.empty()) {
      add_blocks(child, blocks);
    } else {
      blocks.push_back(std::move(child));
    }
  }
}

/// Where the samples go for which the statement names no place.
std::size_t usual_place(const std::vector<Node>& blocks) {
  const auto is_section = [](statement::Section section) {
    return [section](const Node& block) { return statement::section_of(block) == section; };
  };
  auto place = std::ranges::find_if(blocks, is_section(statement::Section::kSamples));
  if (place != blocks.end()) {
    place = std::find_if(place + 1, blocks.end(), [&](const Node& block) {
      return block.is_heading() && block.tag <= place->tag;
    });
  } else {
    place = std::ranges::find_if(blocks, is_section(statement::Section::kNotes));
  }
  return place - blocks.begin();
}

/// Returns the samples that are still to be placed.
std::vector<Node> replace_listings(std::vector<Node>& blocks, const std::vector<Sample>& samples,
                                   const std::string& language) {
  std::vector<Node> rest;
  // A listing elsewhere may have the same text by chance.
  const auto start = std::ranges::find_if(blocks, [](const Node& block) {
    return statement::section_of(block) == statement::Section::kSamples;
  });
  const auto find_listing = [&](auto from, const std::string& text) {
    return std::find_if(from, blocks.end(), [&](const Node& block) {
      return block.tag == "pre" && tidy_lines(block.plain_text()) == tidy_lines(text);
    });
  };
  for (std::size_t i = 0; i < samples.size(); ++i) {
    Node node = sample_node(samples[i], i + 1, language);
    const auto input = find_listing(start, samples[i].input);
    if (input == blocks.end() || !samples[i].conversation.empty()) {
      rest.push_back(std::move(node));
    } else if (find_listing(input + 1, samples[i].output) == blocks.end()) {
      *input = std::move(node);
    }
  }
  return rest;
}

}  // namespace

std::vector<Sample> samples_of(const Problem& problem, const evaluate::PreparedProblem& prepared,
                               evaluate::Context& context, std::vector<std::string>& warnings) {
  std::vector<Sample> samples;
  std::optional<std::map<std::string, std::string>> recorded;
  for (const auto& [group, test, data] : evaluate::list_tests(problem.judging, prepared.tests)) {
    if (!group->sample) continue;
    const auto instead = [&, test = test](const char* extension) {
      return shown_instead(problem, *test, extension);
    };
    const std::optional<std::string> input = instead(".in.statement");
    Sample sample{input.value_or(data->input.read(kLongestSample + 1)),
                  instead(".ans.statement")
                      .value_or(instead(".out").value_or(data->answer.read(kLongestSample + 1))),
                  instead(".interaction").value_or("")};
    // The input of an interactive test is the interactor's secret, which contestants never read.
    if (problem.judging.interactor() && sample.conversation.empty() && !input) {
      if (!recorded) recorded = record_conversations(problem, prepared, context);
      sample.conversation = (*recorded)[test->name];
      if (sample.conversation.empty()) {
        warnings.push_back(test->name + " is not shown, since no reference passes it");
        continue;
      }
    }
    for (std::string* text : {&sample.input, &sample.output, &sample.conversation}) {
      const bool is_shown = sample.conversation.empty() || text == &sample.conversation;
      if (is_shown && text->size() > kLongestSample) {
        warnings.push_back(fmt::format("only the first {} of {} are shown",
                                       format_size(kLongestSample), test->name));
        *text = text->substr(0, kLongestSample) + "\n…";
      }
      *text = printable(replace_all(*text, "\r\n", "\n"));
    }
    samples.push_back(std::move(sample));
  }
  // In the ICPC's format a conversation needs no test.
  const fs::path folder = problem.origin.folder / "data/sample";
  for (const fs::path& file : formats::list_folder(folder)) {
    if (file.extension() == ".interaction" && !is_there(fs::path(file).replace_extension(".in")))
      samples.push_back({.conversation = printable(
                             read_text_file(problem.origin.files->admit(file), kLongestSample))});
  }
  return samples;
}

std::size_t place_samples(Node& body, std::vector<Sample> samples, const std::string& language) {
  std::vector<Sample> own;
  statement::for_each_node(body, [&](Node& node) {
    if (node.tag == Node::kSample)
      own.push_back({printable(node.children[0].text), printable(node.children[1].text)});
  });
  if (!own.empty()) samples = std::move(own);
  std::vector<Node> blocks;
  add_blocks(body, blocks);
  std::vector<Node> waiting = replace_listings(blocks, samples, language);

  body.children.clear();
  const auto place = [&](std::size_t position, std::size_t most) {
    const auto end = waiting.begin() + static_cast<std::ptrdiff_t>(std::min(most, waiting.size()));
    body.children.insert(body.children.begin() + static_cast<std::ptrdiff_t>(position),
                         waiting.begin(), end);
    waiting.erase(waiting.begin(), end);
  };
  std::size_t last_place = 0;
  for (Node& block : blocks) {
    std::size_t wanted = 0;
    statement::for_each_node(block, [&](Node& node) {
      if (node.tag != Node::kNextSample && node.tag != Node::kSamples) return;
      wanted += node.tag == Node::kNextSample ? 1
                : node.children.empty()       ? samples.size()
                                              : node.children.size();
      node = Node();
    });
    const bool is_bare =
        block.tag.empty() || (block.tag == "p" && trim(block.plain_text()).empty());
    if (wanted == 0 || !is_bare) body.children.push_back(std::move(block));
    place(body.children.size(), wanted);
    if (wanted > 0) last_place = body.children.size();
  }
  place(std::max(last_place, usual_place(body.children)), waiting.size());
  return samples.size();
}

}  // namespace judge::typeset

#include "typeset/tools.hpp"

#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/environment.hpp"
#include "base/file_writer.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace judge::typeset {
namespace {

/// The first release that takes figures in PDF.
constexpr auto kOldestTypst = "0.14";

struct ToolFacts {
  std::string name;
  language::Tool search;
  std::string purpose;
  std::string fix;
};

const ToolFacts& facts_of(Tool tool) {
  static const std::map<Tool, ToolFacts> kFacts{
      {Tool::kTypst,
       {"Typst",
        {{"typst"}, {"--version"}},
        "sets PDF pages",
        "micromamba create -y -p ~/typst -c conda-forge typst && export PATH=$PATH:~/typst/bin"}},
      {Tool::kNode,
       {"Node.js",
        // A version manager's shim cannot start in the sandbox, so the program is asked its path.
        {{"node", "nodejs"}, {"-p", "process.execPath"}, language::Pattern("^(/.*)", ""), "$1"},
        "reads the formulas of a PDF",
        "sudo apt-get install nodejs"}},
      {Tool::kPoppler,
       {"Poppler",
        {{"pdftocairo"}},
        "makes pictures of figures and statements that are in PDF",
        "sudo apt-get install poppler-utils"}}};
  return kFacts.at(tool);
}

std::vector<std::string> font_folders() {
  std::vector<std::string> folders;
  for (const fs::path& folder : {fs::path("/usr/share/fonts"), fs::path("/usr/local/share/fonts"),
                                 home_folder() / ".local/share/fonts", home_folder() / ".fonts"}) {
    if (is_folder(folder)) folders.push_back(real_path(folder));
  }
  return folders;
}

std::string font_package_for(char32_t code) {
  const auto is_in = [&](char32_t first, char32_t last) { return code >= first && code <= last; };
  if (is_in(0xac00, 0xd7ff) || is_in(0x1100, 0x11ff) || is_in(0x3130, 0x318f)) return "fonts-nanum";
  if (is_in(0x2e80, 0x9fff) || is_in(0xff00, 0xffef)) return "fonts-noto-cjk";
  return is_in(0x1f000, 0x1faff) || is_in(0x2600, 0x27bf) ? "fonts-noto-color-emoji"
                                                          : "fonts-noto-core";
}

}  // namespace

MissingTool::MissingTool(std::string what_is_missing, std::string install_command)
    : JudgeError(fmt::format("{}; to install it, run: {}", what_is_missing, install_command)),
      detail(std::move(what_is_missing)),
      fix(std::move(install_command)) {}

statement::markup::PdfViewer viewer_of_pdfs(Tools& tools, std::vector<std::string>& warnings) {
  const auto shown = std::make_shared<std::map<fs::path, std::optional<fs::path>>>();
  return [&tools, &warnings, shown](const fs::path& pdf) {
    const auto [entry, is_new] = shown->try_emplace(pdf);
    try {
      if (is_new) entry->second = tools.as_svg(pdf);
    } catch (const MissingTool& error) {
      warnings.push_back(pdf.filename().string() + " is only a download: " + error.what());
    } catch (const InputError&) {
      // Its own message has the server's path.
      warnings.push_back(pdf.filename().string() +
                         " is only a download, since it is damaged or too large");
    }
    return entry->second;
  };
}

std::string read_figure(const fs::path& file) {
  return read_user_file(file, 64 * kMiB);
}

const language::Toolchain& Tools::toolchain_of(Tool tool) {
  const ToolFacts& facts = facts_of(tool);
  const language::Toolchain* toolchain = nullptr;
  try {
    toolchain = &toolchains_.find(
        {.id = facts.name,
         .name = fmt::format("{}, which {},", facts.name, facts.purpose),
         .tools = {{"tool", facts.search}},
         .mounts = tool == Tool::kTypst ? font_folders() : std::vector<std::string>()});
  } catch (const JudgeError& error) {
    const std::string message = error.what();
    throw MissingTool(message.substr(0, message.rfind("; install it")), facts.fix);
  }
  const std::vector<std::string> words = split_words(toolchain->versions);
  if (tool == Tool::kTypst && words.size() > 1 && natural_less(words[1], kOldestTypst)) {
    throw MissingTool(
        fmt::format("Typst {} or later is needed, and this is {}", kOldestTypst, words[1]),
        facts.fix);
  }
  return *toolchain;
}

std::string Tools::require(Tool tool) {
  return toolchain_of(tool).placeholders.at("{tool}");
}

execute::Outcome Tools::run(Tool tool, const std::vector<std::string>& arguments, WorkFiles files,
                            std::vector<std::string> output_files) {
  const language::Toolchain& toolchain = toolchain_of(tool);
  execute::Action action{.program = {toolchain.identity, {.visible = toolchain.folders}},
                         .command = {require(tool)},
                         .environment = {std::string("HOME=") + sandbox::kWorkFolder},
                         .files = std::move(files),
                         .limits = {.cpu = std::chrono::minutes(2),
                                    .wall = std::chrono::minutes(5),
                                    .memory = 2 * kGiB,
                                    .stack = 64 * kMiB,
                                    .output = 64 * kMiB,
                                    .files = 512 * kMiB,
                                    .threads = 64},
                         .output_files = std::move(output_files)};
  action.command.insert(action.command.end(), arguments.begin(), arguments.end());
  return executor_.run(action);
}

execute::Outcome Tools::run_typst(WorkFiles files, const std::string& output,
                                  const std::vector<std::string>& options) {
  std::vector<std::string> arguments{"compile", "--jobs=1", "--diagnostic-format=short",
                                     "--ignore-system-fonts"};
  for (const std::string& folder : font_folders()) arguments.push_back("--font-path=" + folder);
  arguments.insert(arguments.end(), options.begin(), options.end());
  arguments.insert(arguments.end(), {"main.typ", output});
  return run(Tool::kTypst, arguments, std::move(files), {output});
}

void Tools::require_fonts(std::string_view text) {
  std::map<char32_t, std::string> characters;
  while (!text.empty()) {
    const Character character = first_character(text).value_or(Character{0, 1});
    // Typst's own fonts have the alphabets of Europe.
    if (character.code >= 0x500) characters[character.code] = text.substr(0, character.length);
    text.remove_prefix(character.length);
  }
  if (characters.empty()) return;
  std::string all;
  for (const auto& character : characters) all += character.second + ' ';
  // Typst prints a box for a character that no font has. Only for PDF/A does it complain.
  const execute::Outcome outcome = run_typst(
      {{"main.typ", execute::Data("#set document(date: datetime(year: 2000, month: 1, day: 1))\n"
                                  "#read(\"text\")")},
       {"text", execute::Data(all)}},
      "trial.pdf", {"--pdf-standard=a-2b"});
  const std::string& errors = outcome.run.error_tail;
  for (const auto& [code, character] : characters) {
    // Typst escapes what is not printable.
    const std::size_t found =
        std::min(errors.find('"' + character + '"'),
                 errors.find(fmt::format("\\u{{{:x}}}", static_cast<unsigned>(code))));
    if (found == std::string::npos || errors.find("font", found) == std::string::npos) continue;
    throw MissingTool(fmt::format("no installed font has \"{}\" (U+{:04X})", character,
                                  static_cast<unsigned>(code)),
                      "sudo apt-get install " + font_package_for(code));
  }
}

std::vector<fs::path> Tools::keep(const fs::path& original, const execute::Outcome& outcome) {
  if (!outcome.run.exit.is_clean() || outcome.run.exceeded || outcome.files.empty()) {
    throw InputError(fmt::format("{} cannot be shown; save it again. {}", original.string(),
                                 abbreviate(on_one_line(outcome.run.error_tail), 200)));
  }
  std::vector<fs::path> paths;
  for (const auto& [name, data] : outcome.files) {
    paths.push_back(folder_.path() / sha256_hex(original.string()) / original.filename() +=
                    name.substr(name.find_first_of("-.")));
    replace_file(paths.back(), data.read());
  }
  return paths;
}

fs::path Tools::as_svg(const fs::path& pdf) {
  return keep(pdf, run(Tool::kPoppler, {"-svg", "-l", "1", "in.pdf", "out.svg"},
                       {{"in.pdf", execute::Data(read_figure(pdf))}}, {"out.svg"}))[0];
}

fs::path Tools::as_png(const fs::path& picture) {
  return keep(picture,
              run_typst({{"main.typ", execute::Data("#set page(width: auto, height: auto, margin: "
                                                    "0pt)\n#image(\"figure\")")},
                         {"figure", execute::Data(read_figure(picture))}},
                        "out.png", {"--ppi=192"}))[0];
}

std::vector<fs::path> Tools::pages_of(const fs::path& pdf) {
  return keep(pdf, run(Tool::kPoppler, {"-png", "-r", "150", "in.pdf", "out"},
                       {{"in.pdf", execute::Data(read_figure(pdf))}}, {"out-*.png"}));
}

}  // namespace judge::typeset

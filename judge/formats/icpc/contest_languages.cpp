// A BAPCtools contest's languages.yaml, which lies beside its problems.

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "base/text.hpp"
#include "formats/icpc/generators.hpp"
#include "formats/icpc/load.hpp"
#include "language/pattern.hpp"
#include "language/sources.hpp"
#include "language/toolchain.hpp"

namespace judge::formats {
namespace {

struct PythonEntry {
  long priority = 0;
  std::string files;     // patterns, with spaces between them
  std::string language;  // ours; empty if it is not Python 3
};

using PythonEntries = std::map<std::string, PythonEntry>;  // by the language's code

/// The file's keys override those of BAPCtools' own entries.
PythonEntries read_python_entries(const std::vector<Yaml::Entry>& overrides) {
  PythonEntries entries{{"python3", {850, "*.py *.py3", "pypy"}},
                        {"cpython3", {849, "*.py *.py3 *.cpy", "python"}}};
  for (const auto& [code, keys] : overrides) {
    // Such an entry is only for the files that ask for it in their first line.
    if (given(keys, "shebang_files")) continue;
    PythonEntry& entry = entries[code.text()];
    if (const auto node = given(keys, "priority")) entry.priority = node->integer(0, 1L << 31);
    if (const auto node = given(keys, "files")) entry.files = node->text();
    if (const auto node = given(keys, "run"); node && !node->words().empty()) {
      const std::string tool = fs::path(node->words()[0]).filename();
      entry.language = tool.starts_with("pypy3")     ? "pypy"
                       : tool.starts_with("python3") ? "python"
                                                     : "";
    }
  }
  return entries;
}

/// Empty if no entry takes the extension.
std::string python_for(const std::string& extension, const PythonEntries& entries) {
  const PythonEntry* best = nullptr;
  for (const auto& [code, entry] : entries) {
    if (!entry.language.empty() && is_one_of('*' + extension, entry.files) &&
        (best == nullptr || entry.priority > best->priority))
      best = &entry;
  }
  return best == nullptr ? "" : best->language;
}

void warn_of_compiler_options(Problem& problem, const std::vector<Yaml::Entry>& entries) {
  static const language::Pattern kLikeOurs(
      R"(^-([gox]|O[23]|W.*|std=.*|fdiagnostics-.*|static|pipe|pthread|lm|DONLINE_JUDGE)$)",
      "an option");
  for (const auto& [code, keys] : entries) {
    const auto command = given(keys, "compile");
    if (!command || !is_one_of(code.text(), "c cpp")) continue;
    std::vector<std::string> options = command->words();
    std::erase_if(options, [](const std::string& word) {
      return !word.starts_with('-') || kLikeOurs.is_in(word);
    });
    if (options.empty()) continue;
    problem.warnings.push_back(fmt::format(
        "{}: programs are compiled without {}; if they need that, add it to judge's own "
        "languages.yaml",
        command->place(), abbreviate(join(options, " "), 200)));
  }
}

/// None if the file is not there, or is some other tool's.
std::vector<Yaml::Entry> read_contest_languages(Problem& problem) {
  const fs::path file = real_path(problem.origin.folder).parent_path() / "languages.yaml";
  if (!is_there(file)) return {};
  PackageFiles& files = *problem.origin.files;
  // The file is the format's own, but a link in its place is the package's choice.
  if (files.reach() == PackageFiles::Reach::kRepository && !fs::is_symlink(file))
    files.add_root(file);
  if (files.reach() == PackageFiles::Reach::kOwnFiles && !files.contains(file)) return {};
  const Yaml root = load_yaml(files.admit(file));
  std::vector<Yaml::Entry> entries = root.is_map() ? root.entries() : std::vector<Yaml::Entry>();
  std::erase_if(entries, [](const Yaml::Entry& entry) {
    const Yaml& keys = entry.value;
    return !keys.is_map() || !(keys.find("run") || keys.find("compile") || keys.find("files") ||
                               keys.find("priority"));
  });
  return entries;
}

/// Of a program in Python 3, and else empty.
std::string python_extension(const ProgramSource& source, const language::Languages& built_in) {
  if (source.path.extension() == ".cpy") return ".cpy";
  try {
    if (language::detect_language(source.path, built_in).id != "python") return "";
  } catch (const InputError&) {
    return "";
  }
  return source.path.extension() == ".py3" ? ".py3" : ".py";
}

}  // namespace

void read_bapctools_languages(Problem& problem) {
  const std::vector<Yaml::Entry> overrides = read_contest_languages(problem);
  if (overrides.empty() && !is_there(generators_file(problem))) return;
  warn_of_compiler_options(problem, overrides);
  const PythonEntries entries = read_python_entries(overrides);
  static const language::Languages kBuiltIn("");
  const bool has_pypy = language::is_on_path(kBuiltIn.by_id("pypy"));
  if (has_pypy && python_for(".py", entries) == "pypy")
    problem.judging.preferred_languages["python"] = "pypy";

  bool misses_pypy = false;
  const auto choose = [&](ProgramSource& source) {
    // The format's code "python3" is BAPCtools' name for PyPy.
    if (!source.language.empty() && source.language != "python") return;
    const std::string extension = python_extension(source, kBuiltIn);
    if (extension.empty()) return;
    source.language = python_for(extension, entries);
    if (source.language != "pypy" || has_pypy) return;
    source.language = "python";
    misses_pypy = true;
  };
  Authoring& authoring = problem.authoring;
  if (authoring.reference) choose(*authoring.reference);
  for (auto& generator : authoring.generators) choose(generator.second);
  for (DeclaredSubmission& submission : authoring.submissions) choose(submission.source);
  if (misses_pypy) {
    problem.warnings.emplace_back(
        "the package's Python programs are meant for PyPy, and run in the slower CPython; install "
        "pypy3");
  }
}

}  // namespace judge::formats

#include <algorithm>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "check/compare.hpp"
#include "formats/glob.hpp"
#include "formats/judge_yaml/load.hpp"
#include "formats/package.hpp"

namespace judge::formats {
namespace {

Checker read_checker(const Yaml& node, std::string_view what, const Problem& problem) {
  if (!node.is_map()) node.fail("write it like {program: interact.cpp, protocol: icpc}");
  std::vector<std::string> keys{"program", "protocol", "arguments", "points",
                                "time",    "memory",   "feedback",  "scores_failed_runs"};
  if (what == "interactor") keys.emplace_back("pipes");
  node.allow_keys(what, keys);
  Checker checker{read_program(node.at("program"), problem)};
  // With the wrong protocol a rejection can look like an acceptance, so it is never guessed.
  const auto protocol = node.find("protocol");
  if (!protocol)
    node.fail(R"(say how the program reports: add "protocol: testlib" or "protocol: icpc")");
  checker.protocol = static_cast<Protocol>(protocol->choice("protocol", protocol_names()));
  if (const auto words = node.find("arguments")) checker.arguments = read_words(*words);
  if (const auto points = node.find("points")) {
    if (checker.protocol == Protocol::kExitCode || checker.protocol == Protocol::kDmoj)
      points->fail("this protocol only accepts or rejects; remove the points, or use testlib");
    if (checker.protocol == Protocol::kCms)
      points->fail("this protocol's credit is from 0 to 1; remove the points");
    checker.scores_in_test_points = points->text() == "test";
    if (!checker.scores_in_test_points) checker.points = points->number(1e-9, 1e18);
  }
  if (const auto memory = node.find("memory")) checker.memory = memory->size();
  if (const auto time = node.find("time")) checker.time = time->duration();
  if (const auto flag = node.find("feedback")) checker.gives_feedback = flag->boolean();
  if (const auto flag = node.find("scores_failed_runs")) {
    if (what != "checker") flag->fail("only a checker can score a failed run; remove this");
    checker.scores_failed_runs = flag->boolean();
  }
  return checker;
}

BatchKind read_io(const Yaml& node) {
  node.allow_keys("io", {"input", "output"});
  BatchKind kind;
  if (const auto input = node.find("input")) kind.input_file = read_name(*input);
  if (const auto output = node.find("output")) kind.output_file = read_name(*output);
  return kind;
}

Inclusion read_inclusion(const Yaml& node, const std::string& language, const Problem& problem) {
  Inclusion inclusion{language == "any" ? Inclusion::kByExtension : language};
  if (node.is_map()) node.allow_keys("include", {"files", "prelude", "submission"});
  if (const auto name = node.is_map() ? node.find("submission") : std::nullopt) {
    inclusion.submission_name = read_name(*name);
    if (name->text().find_first_of("/.") != std::string::npos)
      name->fail("give the name that the grader imports, with no folder and no extension");
  }
  if (const auto prelude = node.is_map() ? node.find("prelude") : std::nullopt)
    inclusion.prelude = prelude->text();
  for (const Yaml& pattern : (node.is_map() ? node.at("files") : node).items()) {
    std::map<std::string, fs::path> files =
        files_below(problem.origin.folder / read_path(pattern, problem));
    for (const fs::path& path :
         files.empty() ? files_matching(pattern, problem) : std::vector<fs::path>())
      files[path.filename()] = path;
    for (const auto& [name, path] : files)
      inclusion.files[name] =
          read_user_file(problem.origin.files->admit(path, pattern.place()), 16 * kMiB);
  }
  return inclusion;
}

std::vector<Inclusion> read_included(const Yaml& node, const Problem& problem) {
  if (!node.is_map()) return {read_inclusion(node, "any", problem)};
  std::vector<Inclusion> included;
  for (const auto& [language, files] : node.entries())
    included.push_back(read_inclusion(files, language.text(), problem));
  return included;
}

std::vector<std::string> read_pipes(const Yaml& node) {
  std::vector<std::string> words = read_words(node);
  if (std::ranges::count(words, "{in}") != 1 || std::ranges::count(words, "{out}") != 1)
    node.fail(R"(give the solution's arguments with each pipe once, as in "{in} {out}")");
  return words;
}

std::vector<std::string> read_defines(const Yaml& node) {
  std::vector<std::string> names = node.words();
  for (const std::string& name : names) {
    const auto is_plain = [](char byte) {
      return is_letter(byte) || is_digit(byte) || byte == '_';
    };
    if (name.empty() || is_digit(name[0]) || !std::ranges::all_of(name, is_plain))
      node.fail(quote(name) + " is no name of a macro; use letters, digits and _");
  }
  return names;
}

void reject_together(const Yaml& root, const char* first, const char* second) {
  if (const auto node = root.find(second); node && root.find(first)) {
    node->fail(fmt::format("{} does not go with {}; remove one", quote(second), quote(first)));
  }
}

std::vector<std::string> settings_of_comparer(Comparer::Kind kind) {
  if (kind == Comparer::Kind::kTokens) return {"ignore_case", "spacing", "absolute", "relative"};
  if (kind == Comparer::Kind::kContains) return {"ignore_case", "absolute", "relative"};
  if (kind == Comparer::Kind::kPattern) return {"match", "ignore_case", "absolute", "relative"};
  return {"ignore_case"};
}

std::string read_pattern(const Yaml& node) {
  if (node.is_list()) node.fail("put the pattern between single quotes");
  if (node.text().empty()) node.fail("the pattern is empty");
  check::require_valid_pattern(node.text(), node.place());
  return node.text();
}

}  // namespace

Comparer read_comparer(const Yaml& node) {
  constexpr double kUsualTolerance = 1e-6;
  std::vector<std::string> names = comparer_names();
  names.emplace_back("float");
  if (!node.is_map()) {
    const std::size_t kind = node.choice("checker", names);
    if (names[kind] == "pattern") node.fail(R"(give the pattern too, as in {pattern: 'is (\d+)'})");
    if (names[kind] == "float") return {.tolerance = kUsualTolerance};
    return {.kind = static_cast<Comparer::Kind>(kind)};
  }

  node.allow_keys(
      "checker", {"tokens", "lines", "unordered-lines", "contains", "pattern", "float", "program"});
  if (node.entries().size() != 1) node.fail("give one checker, such as {float: 1e-6}");
  const auto& [name, settings] = node.entries().front();
  const std::size_t kind = name.choice("checker", names);
  if (names[kind] == "float") return {.tolerance = settings.number(0, 1e9)};
  Comparer comparer{static_cast<Comparer::Kind>(kind)};
  if (comparer.kind == Comparer::Kind::kPattern) {
    comparer.pattern = read_pattern(settings.is_map() ? settings.at("match") : settings);
    if (!settings.is_map()) return comparer;
  }
  settings.allow_keys(name.text(), settings_of_comparer(comparer.kind));
  if (const auto flag = settings.find("ignore_case")) comparer.ignore_case = flag->boolean();
  if (const auto error = settings.find("absolute")) comparer.absolute = error->number(0, 1e30);
  if (const auto error = settings.find("relative")) comparer.relative = error->number(0, 1e30);
  if (const auto spacing = settings.find("spacing"))
    comparer.spacing = static_cast<Comparer::Spacing>(spacing->choice("spacing", spacing_names()));
  return comparer;
}

bool names_a_program(const Yaml& checker) {
  return checker.is_map() && checker.find("program");
}

void read_kind(const Yaml& root, Problem& problem) {
  reject_together(root, "function", "class");
  for (const char* other : {"interactor", "io", "passes", "closing_input", "output_only"}) {
    reject_together(root, "function", other);
    reject_together(root, "class", other);
  }
  reject_together(root, "interactor", "io");
  reject_together(root, "interactor", "closing_input");
  for (const char* other : {"interactor", "passes"}) reject_together(root, "output_only", other);
  const auto checker = root.find("checker");
  if (checker && names_a_program(*checker))
    problem.judging.checker = read_checker(*checker, "checker", problem);
  if (const auto node = root.find("interactor")) {
    InteractiveKind kind{read_checker(*node, "interactor", problem)};
    if (const auto pipes = node->find("pipes")) kind.pipes = read_pipes(*pipes);
    const Protocol protocol = kind.interactor.protocol;
    problem.judging.kind = std::move(kind);
    if (checker && (!problem.judging.checker || protocol == Protocol::kIcpc)) {
      checker->fail(
          "only a testlib or cms interactor has an output to check, and only with a program; "
          "remove the "
          "checker");
    }
  }
  if (const auto node = root.find("passes")) {
    problem.judging.passes = static_cast<unsigned>(node->integer(1, 100));
    const Checker* validator = problem.judging.output_validator();
    if (problem.judging.passes > 1 && (!validator || validator->protocol != Protocol::kIcpc)) {
      node->fail("several passes need a checker or interactor with the icpc protocol; add one");
    }
  }
  if (const auto node = root.find("io")) problem.judging.kind = read_io(*node);
  if (const auto node = root.find("closing_input"))
    std::get<BatchKind>(problem.judging.kind).allows_closing_input = node->boolean();
  if (const auto node = root.find("output_only"); node && node->boolean())
    problem.judging.kind = OutputOnlyKind{problem.judging.named_files()};
  if (const auto node = root.find("defines")) problem.judging.defines = read_defines(*node);
  if (const auto node = root.find("languages")) problem.judging.languages = node->texts();
  if (const auto node = root.find("environment")) problem.judging.environment = node->texts();
  if (const auto node = root.find("include"))
    problem.judging.included = read_included(*node, problem);
}

}  // namespace judge::formats

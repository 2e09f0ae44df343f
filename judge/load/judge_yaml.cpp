#include "load/judge_yaml.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "load/glob.hpp"

namespace judge {
namespace {

constexpr long kFormatVersion = 1;
constexpr unsigned kMostArrayDepth = 32;

Limits read_limits(const Yaml& node) {
  node.allow_keys("limits", {"time", "memory", "output", "wall", "stack", "files", "threads"});
  Limits limits;
  if (const auto time = node.find("time")) limits.time = time->duration();
  if (const auto wall = node.find("wall")) limits.wall = wall->duration();
  if (const auto memory = node.find("memory")) limits.memory = memory->size();
  if (const auto stack = node.find("stack")) limits.stack = stack->size();
  if (const auto output = node.find("output")) limits.output = output->size();
  if (const auto files = node.find("files")) limits.files = files->size();
  if (const auto threads = node.find("threads")) {
    limits.threads = static_cast<unsigned>(threads->integer(1, 4096));
  }
  return limits;
}

Comparer read_comparer(const Yaml& node) {
  // In the order of Comparer::Kind.
  const std::vector<std::string> names{"tokens", "lines", "exact", "unordered-lines", "float"};
  constexpr std::size_t kFloat = 4;
  constexpr double kUsualTolerance = 1e-6;
  if (!node.is_map()) {
    const std::size_t kind = node.choice("checker", names);
    if (kind == kFloat) return {.tolerance = kUsualTolerance};
    return {.kind = static_cast<Comparer::Kind>(kind)};
  }

  node.allow_keys("checker", {"tokens", "lines", "unordered-lines", "float", "program"});
  if (node.entries().size() != 1) node.fail("give one checker, such as {float: 1e-6}");
  const auto& [name, settings] = node.entries().front();
  const std::size_t kind = name.choice("checker", names);
  if (kind == kFloat) return {.tolerance = settings.number(0, 1e9)};
  settings.allow_keys(name.text(), {"ignore_case"});
  const auto ignore_case = settings.find("ignore_case");
  return {static_cast<Comparer::Kind>(kind), ignore_case && ignore_case->boolean()};
}

std::string read_identifier(const Yaml& node) {
  const std::string& name = node.text();
  const auto is_allowed = [](unsigned char letter) {
    return std::isalnum(letter) || letter == '_';
  };
  if (name.empty() || is_digit(name[0]) || !std::ranges::all_of(name, is_allowed)) {
    node.fail(quote(name) +
              " is not an identifier; use letters, digits and _, with no digit first");
  }
  return name;
}

ValueType read_type(const Yaml& node) {
  const auto type = parse_value_type(replace_all(node.text(), " ", ""));
  if (!type || type->depth > kMostArrayDepth) {
    node.fail(
        fmt::format("unknown type {}; use int, long, double, bool or string, with [] for each "
                    "of up to {} levels of array",
                    quote(node.text()), kMostArrayDepth));
  }
  return *type;
}

Signature read_signature(const Yaml& node) {
  node.allow_keys("function", {"name", "arguments", "returns"});
  const auto name = node.find("name");
  Signature signature{.name = name ? read_identifier(*name) : "solution"};
  const Yaml arguments = node.at("arguments");
  for (const auto& [argument, type] : arguments.entries()) {
    signature.arguments.push_back({read_identifier(argument), read_type(type)});
  }
  signature.returns = read_type(node.at("returns"));
  return signature;
}

Verdict read_verdict(const Yaml& node) {
  const std::vector<std::string> codes{"AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "PC"};
  return verdict_from_code(codes[node.choice("verdict", codes)]).value();
}

std::vector<DeclaredSubmission> read_submissions(const Yaml& node, const fs::path& folder) {
  std::vector<DeclaredSubmission> submissions;
  for (const auto& [pattern, expected] : node.entries()) {
    DeclaredSubmission declared;
    if (expected.is_map()) {
      expected.allow_keys("a submission", {"verdict", "score"});
      if (const auto score = expected.find("score")) declared.score = score->number(0, 1e9);
    }
    declared.verdict = read_verdict(expected.is_map() ? expected.at("verdict") : expected);
    const std::vector<fs::path> paths = glob(folder, pattern.text());
    if (paths.empty()) {
      pattern.fail(quote(pattern.text()) + " matches no file; correct it or remove it");
    }
    for (const fs::path& path : paths) {
      declared.path = path;
      std::erase_if(submissions, [&](const auto& earlier) { return earlier.path == path; });
      submissions.push_back(declared);
    }
  }
  return submissions;
}

void check_root(const Yaml& root) {
  if (root.is_null()) root.fail("the file is empty; a problem needs \"tests\" or \"groups\"");
  if (const auto version = root.find("version");
      version && version->integer(1, 1000) > kFormatVersion) {
    version->fail(
        fmt::format("this release reads format version {}; use a newer judge", kFormatVersion));
  }
  refuse_unsupported(root, {"input"});
  std::vector<std::string> keys{"version",    "name",      "limits",     "reference",
                                "checker",    "validator", "generators", "function",
                                "interactor", "passes",    "io",         "include",
                                "binary",     "groups",    "tests",      "submissions"};
  for (const auto& [key, value] : root.entries()) {
    if (key.text().starts_with("x-")) keys.push_back(key.text());  // a home for anchors
  }
  root.allow_keys("the problem", keys);
}

}  // namespace

ProgramSource read_program(const Yaml& node, const fs::path& folder) {
  ProgramSource program{.place = node.place()};
  if (node.is_map()) {
    node.allow_keys("a program", {"path", "language"});
    if (const auto language = node.find("language")) program.language = language->text();
  }
  const Yaml path = node.is_map() ? node.at("path") : node;
  program.path = folder / path.text();
  std::error_code ignored;
  if (path.text().empty() || !fs::exists(program.path, ignored)) {
    path.fail(fmt::format("{} does not exist; paths start at the folder of this file",
                          quote(path.text())));
  }
  return program;
}

void refuse_unsupported(const Yaml& map, const std::vector<std::string>& keys) {
  for (const auto& [key, value] : map.entries()) {
    if (std::ranges::count(keys, key.text()) > 0) {
      key.fail(quote(key.text()) + " is not supported here by this release of judge; remove it");
    }
  }
}

Problem load_judge_yaml(const fs::path& file) {
  const Yaml root = load_yaml(file);
  check_root(root);
  Problem problem{.folder = file.parent_path()};
  const auto name = root.find("name");
  problem.name = name ? name->text() : fs::canonical(file).parent_path().filename().string();
  if (const auto node = root.find("limits")) problem.limits = read_limits(*node);
  if (const auto node = root.find("checker"); node && !names_a_program(*node)) {
    problem.comparer = read_comparer(*node);
  }
  if (const auto node = root.find("function")) problem.function = read_signature(*node);
  if (const auto node = root.find("reference"))
    problem.reference = read_program(*node, problem.folder);
  if (const auto node = root.find("validator"))
    problem.validator = read_program(*node, problem.folder);
  if (const auto node = root.find("generators")) {
    for (const auto& [key, program] : node->entries()) {
      problem.generators[key.text()] = read_program(program, problem.folder);
    }
  }
  read_kind(root, problem);
  read_groups(root, problem);
  if (const auto node = root.find("submissions")) {
    problem.submissions = read_submissions(*node, problem.folder);
  }
  return problem;
}

}  // namespace judge

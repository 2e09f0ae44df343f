#include "formats/judge_yaml/load.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/glob.hpp"
#include "formats/package.hpp"
#include "input/input.hpp"

namespace judge::formats {
namespace {

constexpr long kFormatVersion = 1;

Limits read_limits(const Yaml& node) {
  node.allow_keys("limits", {"time", "memory", "output", "wall", "stack", "files", "threads",
                             "code", "compile_time", "compile_memory", "setter_time"});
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
  if (const auto code = node.find("code")) limits.code = code->size();
  if (const auto time = node.find("compile_time")) limits.compile_time = time->duration();
  if (const auto memory = node.find("compile_memory")) limits.compile_memory = memory->size();
  if (const auto time = node.find("setter_time")) limits.setter_time = time->duration();
  return limits;
}

std::vector<Validator> read_validators(const Yaml& list, const Problem& problem) {
  std::vector<Validator> validators;
  for (const Yaml& node : list.items()) {
    const auto setting = [&](const char* key) {
      return node.is_map() ? node.find(key) : std::nullopt;
    };
    const auto protocol = setting("protocol");
    Validator validator =
        make_validator(read_program(node, problem, {"protocol", "name", "optional"}),
                       !protocol || protocol->choice("protocol", {"testlib", "icpc"}) == 0);
    if (const auto name = setting("name")) validator.name = name->text();
    if (const auto flag = setting("optional")) validator.is_optional = flag->boolean();
    validators.push_back(std::move(validator));
  }
  return validators;
}

Timing read_margins(const Yaml& node) {
  node.allow_keys("margins", {"accepted", "too_slow"});
  Timing timing;
  if (const auto margin = node.find("accepted")) timing.accepted_margin = margin->number(1, 1000);
  if (const auto margin = node.find("too_slow")) timing.too_slow_margin = margin->number(1, 1000);
  return timing;
}

std::vector<fs::path> read_statements(const Yaml& root, const Problem& problem) {
  const auto patterns = root.find("statement");
  if (!patterns) return glob(problem.origin.folder, "statement.*");
  std::vector<fs::path> files;
  for (const Yaml& pattern : patterns->items())
    std::ranges::copy(files_matching(pattern, problem), std::back_inserter(files));
  return files;
}

void check_root(const Yaml& root) {
  if (root.is_null()) root.fail("the file is empty; a problem needs \"tests\" or \"groups\"");
  if (const auto version = root.find("version");
      version && version->integer(1, 1000) > kFormatVersion) {
    version->fail(
        fmt::format("this release reads format version {}; use a newer judge", kFormatVersion));
  }

  std::vector<std::string> keys{
      "version",     "name",           "limits",     "reference",    "checker",   "validator",
      "generators",  "function",       "interactor", "passes",       "io",        "include",
      "binary",      "groups",         "tests",      "submissions",  "statement", "languages",
      "environment", "trust_data",     "margins",    "grading",      "grader",    "objective",
      "input",       "partial_credit", "class",      "closing_input"};
  keys.insert(keys.end(), {"output_only", "defines", "answer_validator"});
  keys.insert(keys.end(), {"valid_inputs", "invalid_inputs", "valid_outputs", "invalid_outputs"});
  keys.insert(keys.end(), {"author", "source", "license"});
  for (const auto& [key, value] : root.entries()) {
    if (key.text().starts_with("x-")) keys.push_back(key.text());  // a home for anchors
  }
  root.allow_keys("the problem", keys);
}

}  // namespace

const std::string& read_path(const Yaml& node, const Problem& problem) {
  problem.origin.files->resolve(problem.origin.folder, node.text(), node.place());
  return node.text();
}

std::vector<fs::path> files_matching(const Yaml& pattern, const Problem& problem) {
  std::vector<fs::path> files = glob(problem.origin.folder, read_path(pattern, problem));
  std::erase_if(files, is_folder);
  if (files.empty())
    pattern.fail(quote(pattern.text()) + " matches no file; name files, such as include/*");
  return files;
}

std::vector<std::string> read_words(const Yaml& node) {
  return node.is_list() ? node.texts() : node.parse(split_command);
}

ProgramSource read_program(const Yaml& node, const Problem& problem,
                           std::vector<std::string> more_keys) {
  ProgramSource program{.place = node.place()};
  if (node.is_map()) {
    more_keys.insert(more_keys.begin(), {"path", "language", "entry"});
    node.allow_keys("a program", more_keys);
    if (const auto language = node.find("language")) program.language = language->text();
    if (const auto entry = node.find("entry")) program.entry = entry->text();
  }
  const Yaml path = node.is_map() ? node.at("path") : node;
  program.path = problem.origin.folder / read_path(path, problem);
  std::error_code ignored;
  if (path.text().empty() || !fs::exists(program.path, ignored)) {
    path.fail(fmt::format("{} does not exist; paths start at the folder of this file",
                          quote(path.text())));
  }
  return program;
}

void load_judge_yaml(Problem& problem) {
  const Yaml root = load_yaml(problem.origin.file);
  check_root(root);
  if (const auto node = root.find("name")) problem.name = node->text();
  problem.origin.statements = read_statements(root, problem);
  if (const auto node = root.find("author")) problem.credits.author = join(node->texts(), ", ");
  if (const auto node = root.find("source")) problem.credits.source = node->text();
  if (const auto node = root.find("license")) problem.credits.license = node->text();
  if (const auto node = root.find("margins")) problem.authoring.timing = read_margins(*node);
  problem.authoring.timing.resolution = std::chrono::milliseconds(100);
  if (const auto node = root.find("trust_data")) problem.authoring.trusts_data = node->boolean();
  if (const auto node = root.find("limits")) problem.judging.limits = read_limits(*node);
  if (const auto node = root.find("checker"); node && !names_a_program(*node)) {
    problem.judging.comparer = read_comparer(*node);
  }
  if (const auto node = root.find("function"))
    problem.judging.kind = FunctionKind{read_function(*node)};
  if (const auto node = root.find("class")) problem.judging.kind = FunctionKind{read_class(*node)};
  if (const auto node = root.find("reference"))
    problem.authoring.reference = read_program(*node, problem);
  if (const auto node = root.find("validator"))
    problem.authoring.validators = read_validators(*node, problem);
  if (const auto node = root.find("answer_validator"))
    problem.authoring.answer_validators = read_validators(*node, problem);
  if (const auto node = root.find("generators")) {
    for (const auto& [key, program] : node->entries()) {
      problem.authoring.generators[key.text()] = read_program(program, problem);
    }
  }
  problem.authoring.description_source = root.find("input");
  if (const auto& node = problem.authoring.description_source)
    problem.authoring.description = input::read_description(*node, problem.judging.function());
  read_kind(root, problem);
  if (const auto node = root.find("partial_credit")) {
    problem.judging.partial_credit =
        static_cast<PartialCredit>(node->choice("rule", {"fails", "passes", "caps"}));
  }
  read_groups(root, problem);
  read_grading(root, problem);
  read_validation_samples(root, problem);
  if (const auto node = root.find("submissions")) {
    problem.authoring.submissions = read_submissions(*node, problem);
  }
}

}  // namespace judge::formats

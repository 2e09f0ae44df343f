#include "formats/tps/load.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace judge::formats {
namespace {

bool tps_flag(const Yaml& root, const char* key, bool otherwise) {
  const auto flag = given(root, key);
  return flag ? flag->boolean() : otherwise;
}

ProgramSource tps_program(const Problem& problem, const std::string& name, const Yaml& root) {
  const fs::path path = existing_path(problem, name, root.place());
  return {.path = path, .place = path};
}

/// From the task's own copy of TPS's scripts, which may be old or changed. Empty if it is not
/// there.
std::string tps_script(const Problem& problem, const char* name) {
  const fs::path file = problem.origin.folder / "scripts" / name;
  return is_there(file) ? read_user_file(problem.origin.files->admit(file), kMiB) : "";
}

/// Before "has_checker" came, a checker also ruled on what a manager printed.
bool tps_always_checks(const Problem& problem) {
  return !tps_script(problem, "invoke.sh").empty() &&
         tps_script(problem, "internal/problem_data.sh").find("HAS_CHECKER") == std::string::npos;
}

bool tps_names_pipes(const Problem& problem, const Yaml& root) {
  if (const auto parameters = given(root, "task_type_params");
      parameters && parameters->is_scalar()) {
    if (parameters->text().find("std_io") != std::string::npos) return false;
  }
  return tps_script(problem, "templates/run.judge.communication.sh").find(R"(< "${pipe_mgr2sol)") ==
         std::string::npos;
}

void read_tps_kind(const Yaml& root, Problem& problem) {
  Judging& judging = problem.judging;
  const Yaml type = root.at("type");
  if (!is_one_of(type.text(), "Batch Communication OutputOnly"))
    refuse(type.place(), "tasks of the type " + quote(type.text()));
  if (type.text() == "OutputOnly") judging.kind = OutputOnlyKind{};
  const bool communicates = type.text() == "Communication";
  if (tps_flag(root, "has_manager", communicates)) {
    if (const auto count = given(root, "num_processes"); count && count->integer(1, 1000) > 1)
      refuse(count->place(), "a manager that talks with several processes");
    judging.kind = with_manager(problem, tps_program(problem, "grader/manager.cpp", root),
                                tps_names_pipes(problem, root));
  }
  if (tps_flag(root, "has_checker", !communicates || tps_always_checks(problem)))
    judging.checker = Checker{tps_program(problem, "checker/checker.cpp", root), Protocol::kCms};
  if (!tps_flag(root, "has_grader", !judging.is_output_only())) return;
  const auto stem = given(root, "grader_name");
  std::vector<fs::path> folders = list_folder(problem.origin.folder / "grader");
  std::erase_if(folders, [](const fs::path& path) { return !is_folder(path); });
  if (link_graders(problem, folders, stem ? stem->text() : "grader", root.at("name").text())
          .empty())
    root.fail(R"(grader/cpp has no grader; add one, or say "has_grader": false)");
}

/// Each command is a validator of its own, which runs on the tests that name it.
void add_tps_validator(Problem& problem, const Yaml& node, const std::string& subtask,
                       const std::set<std::size_t>& tests, TpsTests& read) {
  read_optional_program(problem, [&] {
    const std::string command = replace_all(node.text(), "{subtask}", subtask);
    const std::vector<std::string> words =
        with_place(node.place(), [&] { return split_command(command); });
    if (words.empty()) return;
    if (!fs::path(words[0]).has_extension())
      node.fail(quote(command) +
                " is a command of the shell, which is not run; put it into a .sh file");
    const fs::path path = existing_path(problem, "validator/" + words[0], node.place());
    const std::string name = on_one_line(command);
    std::vector<Validator>& all = problem.authoring.validators;
    if (std::ranges::count(all, name, &Validator::name) == 0)
      all.push_back(
          {.source = {.path = path, .place = node.place()}, .name = name, .is_optional = true});
    for (const std::size_t test : tests)
      read.tests[test].settings.validator_arguments[name].assign(words.begin() + 1, words.end());
  });
}

std::vector<Subtask> read_tps_subtasks(Problem& problem, TpsTests& read) {
  const Yaml root = load_tps_json(problem, "subtasks.json");
  std::vector<Yaml::Entry> entries = root.at("subtasks").entries();
  std::ranges::stable_sort(entries, {}, [](const Yaml::Entry& entry) {
    const auto index = entry.value.find("index");
    return index ? index->integer(0, 100'000) : 0;
  });
  std::vector<Subtask> subtasks;
  for (const auto& [key, map] : entries) {
    const std::string& name = key.text();
    const double points = map.at("score").number(0, 1e9);
    const auto tests = read.subtasks.extract(name);
    subtasks.push_back({name, points, tests ? tests.mapped() : std::set<std::size_t>(), key.place(),
                        name == "samples" && points == 0});
    for (const auto& list :
         {given(root, "global_validators"), given(root, "subtask_sensitive_validators"),
          given(map, "validators")}) {
      for (const Yaml& node : list ? list->items() : std::vector<Yaml>())
        add_tps_validator(problem, node, name, subtasks.back().tests, read);
    }
  }
  if (!read.subtasks.empty())
    root.at("subtasks")
        .fail(fmt::format("the tests have a subtask {}; add it here",
                          quote(read.subtasks.begin()->first)));
  if (read.tests.empty()) root.fail("the task has no tests; list them in gen/data");
  return subtasks;
}

}  // namespace

Yaml load_tps_json(const Problem& problem, const char* name) {
  const fs::path file = problem.origin.folder / name;
  const std::string text = read_text_file(problem.origin.files->admit(file), 16 * kMiB);
  try {
    std::ignore = nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    const std::string reason = error.what();
    throw InputError(fmt::format("{}: {}; JSON has no comments, and no comma before a bracket",
                                 file.string(),
                                 abbreviate(reason.substr(reason.find("] ") + 2), 200)));
  }
  // JSON is YAML, which keeps the places of values, but for its tabs. No string has one unescaped.
  Yaml root = parse_yaml(replace_all(text, "\t", " "), file);
  if (!root.is_map()) root.fail("this must be a JSON object, between { and }");
  return root;
}

void load_tps(Problem& problem) {
  const Yaml root = load_tps_json(problem, "problem.json");
  problem.name = given(root, "title").value_or(root.at("name")).text();
  set_cms_defaults(problem);
  read_tps_kind(root, problem);
  problem.judging.limits.time = root.at("time_limit").duration();
  problem.judging.limits.memory = root.at("memory_limit").size();
  for (const fs::path& file : list_folder(problem.origin.folder / "statement")) {
    if (is_one_of(file.extension().native(), ".md .pdf .png .jpg .svg"))
      problem.origin.statements.push_back(file);
  }
  TpsTests read = read_tps_tests(problem);
  const std::vector<Subtask> subtasks = read_tps_subtasks(problem, read);
  const auto has_several = [](const Subtask& subtask) { return subtask.tests.size() > 1; };
  if (const auto type = given(root, "score_type");
      type && type->text() != "GroupMin" && std::ranges::any_of(subtasks, has_several))
    refuse(type->place(), "the score type " + quote(type->text()));
  read_tps_solutions(problem, subtasks, set_subtasks(problem.judging, read.tests, subtasks));
  keep_grader_secret(problem, problem.origin.folder / "public");
  const auto lacks_answer = [](const Test& test) { return !test.answer; };
  if (!problem.authoring.reference && problem.judging.has_written_answers() &&
      std::ranges::any_of(read.tests, lacks_answer)) {
    throw InputError((problem.origin.folder / "solutions.json").string() +
                     ": no solution is the model_solution that writes the answers; name one");
  }
}

}  // namespace judge::formats

#include "formats/cms/load.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "language/pattern.hpp"
#include "statement/wording.hpp"

namespace judge::formats {
namespace {

/// Each key has an English name, and most have an older Italian one.
std::optional<Yaml> cms_setting(const Yaml& root, std::string_view names) {
  for (const std::string& name : split_words(names)) {
    if (auto value = given(root, name)) return value;
  }
  return std::nullopt;
}

Yaml load_task_file(const Problem& problem) {
  for (const char* name : {"task.yaml", "task.yaml.orig"}) {
    const fs::path file = problem.origin.folder / name;
    if (!is_there(file)) continue;
    Yaml root = load_yaml(problem.origin.files->admit(file));
    if (!root.is_map()) root.fail("a task needs keys such as \"time_limit\" and \"memory_limit\"");
    return root;
  }
  refuse(problem.origin.folder / "task.toml", "task-maker's task.toml",
         "run task-maker once, which writes task.yaml and input/");
}

/// The source of a program that CMS takes as a binary.
std::optional<ProgramSource> find_built_program(const Problem& problem, std::string_view names) {
  if (const auto source = find_cms_source(problem, names)) return cms_program(problem, *source);
  for (const std::string& name : split_words(names)) {
    const fs::path file = problem.origin.folder / name;
    if (!is_there(file)) continue;
    const std::string start = read_start(open_user_file(problem.origin.files->admit(file)), 100);
    const std::string first_line = start.substr(0, start.find('\n'));
    if (!first_line.starts_with("#!") || first_line.find("python") == std::string::npos)
      refuse(file, "a program that comes without its source",
             "put that beside it, as " + name + ".cpp");
    return ProgramSource{
        .path = file,
        .language = first_line.find("python2") != std::string::npos ? "python2" : "python",
        .place = file};
  }
  return std::nullopt;
}

BatchKind read_cms_files(const Yaml& root) {
  const auto name_of = [&](const char* key, const char* usual) -> std::string {
    const auto node = root.find(key);
    if (!node) return usual;
    return node->is_null() || node->text().empty() ? ""
                                                   : path_within("", node->text(), node->place());
  };
  return {name_of("infile", "input.txt"), name_of("outfile", "output.txt")};
}

void read_cms_kind(const Yaml& root, const std::string& task, Problem& problem) {
  Judging& judging = problem.judging;
  if (const auto node = cms_setting(root, "output_only_testcases output_optional_testcases");
      node && !node->words().empty())
    refuse(node->place(), "tasks that take a program for some tests and outputs for others");
  if (const auto controller = find_cms_source(problem, "check/controller"))
    refuse(*controller, "CMS's tasks with a controller");
  const auto flag = given(root, "output_only");
  const bool is_output_only = flag && flag->boolean();
  const std::vector<fs::path> solutions{problem.origin.folder / "sol"};
  if (auto manager = is_output_only ? std::nullopt
                                    : find_built_program(problem, "check/manager cor/manager")) {
    if (const auto count = given(root, "num_processes"); count && count->integer(1, 1000) > 1)
      refuse(count->place(), "a manager that talks with several processes");
    const bool has_stub = !link_graders(problem, solutions, "stub", task).empty();
    const auto io = given(root, "user_io");
    judging.kind = with_manager(problem, std::move(*manager),
                                io ? io->choice("user_io", {"std_io", "fifo_io"}) == 1 : has_stub);
    return;
  }
  link_graders(problem, solutions, "grader", task);
  judging.kind = read_cms_files(root);
  if (is_output_only) judging.kind = OutputOnlyKind{read_cms_files(root)};
  if (auto checker = find_built_program(problem, "check/checker cor/correttore"))
    judging.checker = Checker{std::move(*checker), Protocol::kCms};
}

void read_cms_limits(const Yaml& root, Problem& problem) {
  Limits& limits = problem.judging.limits;
  const auto time = cms_setting(root, "time_limit timeout");
  const auto memory = cms_setting(root, "memory_limit memlimit");
  if (!problem.judging.is_output_only() && (!time || !memory))
    root.fail(fmt::format("the task has no {}; add it", time ? "memory_limit" : "time_limit"));
  limits.time = time ? time->duration() : std::chrono::seconds(60);
  limits.memory = memory ? memory->size() : kGiB;
}

/// Each item has the points, and then how many tests come next or a pattern for their names.
std::vector<Subtask> read_stated_subtasks(const Yaml& list, const CmsTests& read) {
  std::vector<Subtask> subtasks;
  std::size_t next = 0;
  for (const Yaml& node : list.items()) {
    const std::vector<Yaml> parts = node.items();
    if (parts.size() < 2)
      node.fail("give a subtask's points and its number of tests, as in [30, 5]");
    const std::size_t index = subtasks.size();
    Subtask subtask = list.items().size() == read.subtasks.size()
                          ? read.subtasks[index]
                          : Subtask{.name = fmt::format("subtask{}", index + 1)};
    subtask.points = parts[0].number(0, 1e9);
    subtask.place = node.place();
    const std::set<std::size_t> listed = std::exchange(subtask.tests, {});
    if (parts[1].node().is_plain && parse_number(parts[1].text())) {
      for (long left = parts[1].integer(0, static_cast<long>(read.tests.size() - next)); left > 0;
           --left)
        subtask.tests.insert(next++);
    } else {
      const language::Pattern pattern("^(" + parts[1].text() + ')', parts[1].place());
      for (std::size_t i = 0; i < read.tests.size(); ++i) {
        if (pattern.is_in(read.tests[i].name)) subtask.tests.insert(i);
      }
    }
    subtask.is_sample = subtask.is_sample && subtask.points == 0 && subtask.tests == listed;
    subtasks.push_back(std::move(subtask));
  }
  return subtasks;
}

/// Returns the points of all tests together, which count where there are no subtasks.
double read_cms_scoring(const Yaml& root, const Problem& problem, CmsTests& read) {
  const auto type = given(root, "score_type");
  const auto parameters = given(root, "score_type_parameters");
  const auto total = given(root, "total_value");
  if (!type || !parameters) return total ? total->number(0, 1e9) : 100;
  if (type->text() == "Sum") {
    read.subtasks.clear();
    return parameters->number(0, 1e9) * static_cast<double>(read.tests.size());
  }
  // With no partial credit a product is the least of its factors.
  const bool is_least = type->text() == "GroupMul" && problem.judging.output_validator() == nullptr;
  if (type->text() != "GroupMin" && !is_least)
    refuse(type->place(), "the score type " + quote(type->text()));
  read.subtasks = read_stated_subtasks(*parameters, read);
  if (read.subtasks.empty()) parameters->fail("list the subtasks, as in [[30, 5], [70, 10]]");
  return 0;
}

/// The folder holds editorials too, under all sorts of names.
bool is_statement_source(const fs::path& file) {
  const std::string code = statement::language_named_by(file);
  return is_one_of(file.extension().native(), ".tex .md") &&
         (is_one_of(file.stem().native(), "testo statement") ||
          (!code.empty() && file.stem() == statement::name_of_language(code)));
}

/// What the task's own tool has printed goes before its sources.
void read_cms_statements(Problem& problem) {
  std::vector<fs::path> printed;
  std::vector<fs::path> sources;
  for (const char* folder : {"statement", "testo"}) {
    for (const fs::path& file : list_folder(problem.origin.folder / folder)) {
      if (!problem.origin.files->contains(file) || !fs::exists(file)) continue;
      if (file.extension() == ".pdf") printed.push_back(file);
      if (is_statement_source(file)) sources.push_back(file);
    }
  }
  const bool is_printed = std::ranges::any_of(printed, [&](const fs::path& file) {
    return is_statement_source(fs::path(file).replace_extension(".tex"));
  });
  problem.origin.statements = is_printed || sources.empty() ? printed : sources;
}

}  // namespace

void load_cms(Problem& problem) {
  const Yaml root = load_task_file(problem);
  if (is_folder(problem.origin.folder / "managers") && given(root, "max_score"))
    refuse(root.place(), "the tasks of Terry, in which contestants download a fresh input");
  const auto short_name = cms_setting(root, "name nome_breve");
  const std::string task = short_name ? short_name->text() : problem.name;
  const auto title = cms_setting(root, "title nome");
  problem.name = title ? title->text() : task;
  set_cms_defaults(problem);
  read_cms_kind(root, task, problem);
  read_cms_limits(root, problem);
  read_cms_statements(problem);
  if (const auto official = find_cms_source(problem, "sol/solution sol/soluzione"))
    problem.authoring.reference = cms_program(problem, *official);

  CmsTests read = read_cms_tests(problem, given(root, "n_input"));
  for (std::size_t i = 0; i < read.tests.size(); ++i) {
    if (!read.tests[i].answer && !problem.authoring.reference && !problem.judging.interactor()) {
      throw InputError(
          fmt::format("{} is missing, and there is no sol/solution.* to write it; add either",
                      cms_data_file(problem, i, true).string()));
    }
  }
  const double total = read_cms_scoring(root, problem, read);
  const bool adds_up = read.subtasks.empty();
  if (adds_up) {
    Subtask& all = read.subtasks.emplace_back(Subtask{"tests", total});
    for (std::size_t i = 0; i < read.tests.size(); ++i) all.tests.insert(i);
  }
  const auto holders = set_subtasks(problem.judging, read.tests, read.subtasks);
  if (adds_up && total > 0) problem.judging.groups[0].rule = ScoreRule::kSum;
  keep_grader_secret(problem, problem.origin.folder / "att");
  read_cms_solutions(problem, read.subtasks, holders);
}

}  // namespace judge::formats

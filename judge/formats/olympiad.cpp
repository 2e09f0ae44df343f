#include "formats/olympiad.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/package.hpp"
#include "language/pattern.hpp"

namespace judge::formats {
namespace {

struct GraderLanguage {
  const char* id;
  const char* extension;
  const char* headers;
};

constexpr std::array<GraderLanguage, 7> kGraderLanguages{{{"c", ".c", ".h"},
                                                          {"cpp", ".cpp", ".h .hpp"},
                                                          {"pascal", ".pas", "lib.pas"},
                                                          {"java", ".java", ""},
                                                          {"python", ".py", ""},
                                                          {"csharp", ".cs", ""},
                                                          {"go", ".go", ""}}};

}  // namespace

std::string group_name_of(const std::string& subtask) {
  std::string name = printable(subtask);
  std::ranges::replace_if(
      name,
      [](char byte) { return std::string_view("/\\*{}, \t").find(byte) != std::string::npos; },
      '-');
  return name.starts_with('.') ? "subtask" + name : name;
}

std::vector<std::set<std::string>> set_subtasks(Judging& judging, const std::vector<Test>& tests,
                                                const std::vector<Subtask>& subtasks) {
  std::vector<std::set<std::string>> holders(subtasks.size());
  std::vector<std::size_t> sources;  // the subtask of each group
  std::size_t count = 0;
  for (std::size_t i = 0; i < subtasks.size(); ++i) {
    const Subtask& subtask = subtasks[i];
    if (subtask.tests.empty() && subtask.points == 0) continue;
    Group group{.name = group_name_of(subtask.name),
                .sample = subtask.is_sample,
                .points = subtask.points,
                .rule = ScoreRule::kMin};
    if (subtask.tests.empty() || std::ranges::count(judging.groups, group.name, &Group::name) > 0) {
      throw InputError(fmt::format(
          "{}: the subtask {} {}", subtask.place, quote(subtask.name),
          subtask.tests.empty() ? "has no tests; give it some" : "comes twice; rename one"));
    }
    holders[i] = {group.name};
    std::set<std::size_t> own = subtask.tests;
    for (std::size_t earlier = 0; earlier < sources.size(); ++earlier) {
      const std::set<std::size_t>& theirs = subtasks[sources[earlier]].tests;
      if (!std::ranges::includes(subtask.tests, theirs)) continue;
      group.needs.push_back(earlier);
      holders[i].insert(judging.groups[earlier].name);
      std::erase_if(own, [&](std::size_t test) { return theirs.contains(test); });
    }
    if (own.empty()) own = {*subtask.tests.rbegin()};
    for (const std::size_t test : own) add_test(group, tests[test], count);
    judging.groups.push_back(std::move(group));
    sources.push_back(i);
  }
  make_pass_fail_without_points(judging);
  return holders;
}

std::string pattern_of_groups(const std::set<std::string>& groups) {
  const std::string list = join({groups.begin(), groups.end()}, ",");
  return groups.size() == 1 ? list : '{' + list + '}';
}

void set_cms_defaults(Problem& problem) {
  problem.authoring.data_may_be_stale = true;
  problem.authoring.timing.resolution = std::chrono::milliseconds(100);
  Judging& judging = problem.judging;
  judging.comparer = {.spacing = Comparer::Spacing::kEveryLineBreak};
  judging.defines = {"EVAL"};
  judging.partial_credit = PartialCredit::kCaps;
  judging.limits = {.output = 256 * kMiB, .setter_time = std::chrono::seconds(120)};
}

std::vector<fs::path> link_graders(Problem& problem, const std::vector<fs::path>& folders,
                                   const std::string& stem, const std::string& task) {
  std::vector<fs::path> graders;
  const auto read = [&](const fs::path& file) {
    return read_user_file(problem.origin.files->admit(file), 16 * kMiB);
  };
  for (const GraderLanguage& language : kGraderLanguages) {
    const std::string name = stem + language.extension;
    const auto folder =
        std::ranges::find_if(folders, [&](const fs::path& each) { return is_there(each / name); });
    if (folder == folders.end()) continue;
    graders.push_back(*folder / name);
    Inclusion inclusion{.language = language.id, .files = {{name, read(graders.back())}}};
    // Only these find a solution by its file's name.
    if (is_one_of(language.id, "pascal python")) inclusion.submission_name = group_name_of(task);
    for (const fs::path& file : list_folder(*folder)) {
      const auto has_ending = [&](const std::string& ending) {
        return file.native().ends_with(ending);
      };
      if (std::ranges::any_of(split_words(language.headers), has_ending))
        inclusion.files[file.filename()] = read(file);
    }
    problem.judging.included.push_back(std::move(inclusion));
    problem.judging.languages.emplace_back(language.id);
  }
  return graders;
}

void keep_grader_secret(Problem& problem, const fs::path& public_folder) {
  Judging& judging = problem.judging;
  if (judging.included.empty()) return;
  const auto public_files = files_below(public_folder);
  const auto is_public = [&](const auto& own) {
    return std::ranges::any_of(public_files, [&](const auto& file) {
      std::error_code missing;
      return file.second.filename() == own.first && problem.origin.files->contains(file.second) &&
             fs::file_size(file.second, missing) == own.second.size() &&
             read_user_file(file.second, 16 * kMiB) == own.second;
    });
  };
  // All languages run on the same tests, so one public grader shows that those hold no password.
  judging.has_secret_grader = std::ranges::none_of(judging.included, [&](const Inclusion& each) {
    return std::ranges::all_of(each.files, is_public);
  });
  for (Group& group : judging.groups) group.sample = group.sample && !judging.has_secret_grader;
}

InteractiveKind with_manager(const Problem& problem, ProgramSource manager, bool names_pipes) {
  // A named pipe has no direction until it is opened, and older tasks take the two the other way.
  static const language::Pattern kWritesFirst(
      R"(open\s*\(\s*(sys\.)?argv\[1\]\s*,\s*(["'][wa]|O_WRONLY)|ofstream\s*\w*\s*[({]\s*argv\[1\])",
      "a manager");
  const std::string text =
      decode(read_user_file(problem.origin.files->admit(manager.path), 16 * kMiB)).text;
  const std::vector<std::string> pipes = kWritesFirst.is_in(text)
                                             ? std::vector<std::string>{"{out}", "{in}"}
                                             : std::vector<std::string>{"{in}", "{out}"};
  return {{.source = std::move(manager), .protocol = Protocol::kCms, .arguments = pipes},
          names_pipes ? pipes : std::vector<std::string>()};
}

}  // namespace judge::formats

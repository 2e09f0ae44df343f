#include <fnmatch.h>

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/cms/load.hpp"
#include "language/pattern.hpp"

namespace judge::formats {
namespace {

std::string start_of_source(const Problem& problem, const fs::path& path) {
  return decode(read_start(open_user_file(problem.origin.files->admit(path)), 256 * kKiB)).text;
}

/// Most of these tasks are older than Python 3, and their scripts say only "python" or "pypy".
bool is_in_python2(const std::string& text) {
  static const language::Pattern kOnlyInPython2(
      R"(^#!.*\bpypy\s*$|(^|:)\s*print\s+[^\s(=]|^[^#]*\b(xrange|raw_input)\s*\()", "Python 2");
  const std::string first_line = text.substr(0, text.find('\n'));
  const bool is_stated = first_line.starts_with("#!") && first_line.find('3') != std::string::npos;
  return !is_stated && kOnlyInPython2.is_in(text);
}

/// What task-maker's "@check-NAME:" says of the tests of a subtask.
std::optional<Expectation> expectation_of_check(const std::string& name) {
  static const std::map<std::string, Expectation> kChecks{
      {"accepted", {.permitted = {Verdict::kAC}, .speed = Expectation::Speed::kFastEnough}},
      {"partial-score", {.permitted = {Verdict::kAC, Verdict::kPC}, .required = {Verdict::kPC}}},
      {"wrong-answer", {.required = {Verdict::kWA}}},
      {"time-limit-exceeded", {.required = {Verdict::kTLE}, .speed = Expectation::Speed::kTooSlow}},
      {"wall-time-limit-exceeded", {.required = {Verdict::kTLE}}},
      {"memory-limit-exceeded", {.required = {Verdict::kMLE}}},
      {"runtime-error", {.required = {Verdict::kRE, Verdict::kMLE}}},
      {"zero",
       {.required = {Verdict::kWA, Verdict::kTLE, Verdict::kMLE, Verdict::kOLE, Verdict::kRE}}}};
  const auto found = kChecks.find(name);
  return found == kChecks.end() ? std::nullopt : std::optional(found->second);
}

void read_checks(Problem& problem, const std::vector<Subtask>& subtasks,
                 const std::vector<std::set<std::string>>& holders, DeclaredSubmission& solution) {
  static const language::Pattern kCheck(R"(@check-([\w-]+):(.*))", "a check");
  const std::string text = start_of_source(problem, solution.source.path);
  for (const std::string& check : kCheck.find_all(text, "$1 $2")) {
    const std::vector<std::string> words = split_words(replace_all(check, "*/", ""));
    std::optional<Expectation> expectation = expectation_of_check(words[0]);
    bool names_any = false;
    for (std::size_t i = 0; expectation && i < subtasks.size(); ++i) {
      const auto names_it = [&](const std::string& pattern) {
        return fnmatch(pattern.c_str(), subtasks[i].name.c_str(), 0) == 0;
      };
      if (holders[i].empty() || std::none_of(words.begin() + 1, words.end(), names_it)) continue;
      expectation->tests = pattern_of_groups(holders[i]);
      solution.expectations.push_back(*expectation);
      names_any = true;
    }
    if (!names_any) {
      problem.warnings.push_back(fmt::format("{}: {} {}, so it is not checked",
                                             solution.source.place,
                                             quote("@check-" + on_one_line(check)),
                                             expectation ? "names no subtask" : "is not known"));
    }
  }
}

}  // namespace

bool is_cms_source(const fs::path& file) {
  return is_one_of(file.extension().native(),
                   ".cpp .cc .c .pas .py .java .rs .go .cs .js .kt .sh .php .rb .hs");
}

std::optional<fs::path> find_cms_source(const Problem& problem, std::string_view names) {
  for (const fs::path name : split_words(names)) {
    std::vector<fs::path> found = list_folder(problem.origin.folder / name.parent_path());
    std::erase_if(found, [&](const fs::path& file) {
      return file.stem() != name.filename() || !is_cms_source(file);
    });
    const auto in_cpp = std::ranges::find(found, ".cpp", &fs::path::extension);
    if (!found.empty()) return in_cpp != found.end() ? *in_cpp : found[0];
  }
  return std::nullopt;
}

ProgramSource cms_program(const Problem& problem, const fs::path& path) {
  // A link to one of these stands for a generator that repeats its line, or for no validator.
  std::error_code no_link;
  if (const fs::path target = fs::read_symlink(path, no_link);
      target.is_absolute() && is_one_of(target.filename().native(), "echo true")) {
    ProgramSource source{.language = "bash", .place = path};
    source.path = add_made_file(source, path.parent_path(), path.stem().string() + "_link.sh",
                                target.filename().string() + " \"$@\"\n");
    return source;
  }
  const bool is_old = path.extension() == ".py" && is_in_python2(start_of_source(problem, path));
  return {.path = path, .language = is_old ? "python2" : "", .place = path};
}

void read_cms_solutions(Problem& problem, const std::vector<Subtask>& subtasks,
                        const std::vector<std::set<std::string>>& holders) {
  for (const fs::path& file : list_folder(problem.origin.folder / "sol")) {
    const std::string stem = file.stem();
    if (!is_cms_source(file) || is_one_of(stem, "grader stub") || stem.starts_with("template") ||
        file.native().ends_with("lib.pas"))
      continue;
    read_optional_program(problem, [&] {
      DeclaredSubmission solution{printable("sol/" + file.filename().string()),
                                  cms_program(problem, file)};
      read_checks(problem, subtasks, holders, solution);
      // The format declares no verdicts, but for that of the official solution.
      if (solution.expectations.empty()) {
        solution.expectations = {
            is_one_of(stem, "solution soluzione") ? expect_verdict({Verdict::kAC}) : Expectation()};
      }
      problem.authoring.submissions.push_back(std::move(solution));
    });
  }
}

}  // namespace judge::formats

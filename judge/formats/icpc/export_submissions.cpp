#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "formats/icpc/export.hpp"
#include "model/authoring.hpp"

namespace judge::formats {
namespace {

std::string folder_for(Verdict verdict) {
  if (verdict == Verdict::kAC) return "accepted";
  if (verdict == Verdict::kWA || verdict == Verdict::kPC) return "wrong_answer";
  if (verdict == Verdict::kTLE) return "time_limit_exceeded";
  return verdict == Verdict::kRE || verdict == Verdict::kMLE ? "run_time_error" : "";
}

/// Whether the exported validator rejects partial credit on the tests of this group.
bool wants_full_credit(const Judging& judging, std::size_t index) {
  if (judging.partial_credit == PartialCredit::kPasses) return false;
  return judging.groups[index].rule == ScoreRule::kAll ||
         std::ranges::any_of(judging.groups, [&](const Group& group) {
           return std::ranges::count(group.needs, index) > 0;
         });
}

/// The folders have rules of their own, so a submission is placed by what it really does.
std::string folder_for(const IcpcExport& job, const SubmissionReport& report) {
  if (report.verdict == Verdict::kAC || folder_for(report.verdict).empty())
    return folder_for(report.verdict);
  std::vector<std::string> failures;
  for (std::size_t i = 0; i < report.groups.size(); ++i) {
    if (job.is_legacy && !job.problem.judging.pass_fail && job.problem.judging.groups[i].sample)
      continue;
    for (const TestReport& test : report.groups[i].tests) {
      const bool is_failure =
          !is_accepted(test.verdict) ||
          (test.verdict == Verdict::kPC && wants_full_credit(job.problem.judging, i));
      if (is_failure && test.verdict != Verdict::kSkip)
        failures.push_back(folder_for(test.verdict));
    }
  }
  if (job.is_legacy && report.score > 0)
    return report.score < report.max_score ? "partially_accepted" : "";
  if (failures.empty()) return job.is_legacy ? "" : "accepted";
  return job.is_legacy || std::ranges::count(failures, failures[0]) == std::ssize(failures)
             ? failures[0]
             : "rejected";
}

/// It limits address space, of which these runtimes reserve far more than they use.
bool starts_in_problemtools(const language::Language& language, const Limits& limits) {
  return limits.memory >= kGiB || !language.is_any_of({"javascript", "typescript", "go"});
}

/// For one that cannot be run here.
std::string declared_folder(const DeclaredSubmission& declared) {
  for (const Expectation& expectation : declared.expectations) {
    for (const Verdicts& verdicts :
         {expectation.verdict, expectation.required, expectation.permitted}) {
      if (!expectation.tests.empty() || verdicts.empty()) continue;
      const std::string folder = folder_for(*verdicts.begin());
      const bool fits_one = std::ranges::all_of(verdicts, [&](Verdict verdict) {
        return verdict == Verdict::kPC || verdict == Verdict::kOLE || folder_for(verdict) == folder;
      });
      return fits_one ? folder : "";
    }
  }
  return "";
}

/// DOMjudge has no folder for a part of the points, and reads them from a comment.
void state_score(const IcpcExport& job, const Export::Copy& copy, double score) {
  const fs::path file = copy.entry.empty() ? copy.path : copy.path / copy.entry;
  if (is_folder(job.draft.location() / file)) return;
  const std::string text = read_user_file(job.draft.location() / file, 16 * kMiB);
  if (text.find("@EXPECTED_") != std::string::npos) return;
  const char* mark = is_one_of(file.extension().string(), ".py .py2 .py3 .sh .rb") ? "#" : "//";
  job.draft.write(
      file, fmt::format("{}\n{} @EXPECTED_SCORE@: {}\n", text, mark, format_decimal(score, 4)));
}

}  // namespace

void write_icpc_submissions(IcpcExport& job) {
  Problem problem = job.problem;
  declare_reference(problem);
  Document rules = Document::object();
  const auto place = [&](const DeclaredSubmission& declared, const std::string& folder,
                         std::optional<double> score) {
    if (folder.empty()) {
      job.warnings.push_back(declared.name + " fits no folder of submissions/, and is left out");
      return false;
    }
    const std::optional<Export::Copy> copy =
        problem.judging.function()
            ? copy_function_submission(job, declared, "submissions/" + folder)
            : job.copy_program(declared.source, "submissions/" + folder, Export::Macros::kInText);
    if (!copy) return false;
    if (job.is_domjudge && score && folder == "partially_accepted") state_score(job, *copy, *score);
    const std::string name = copy->path.lexically_relative("submissions");
    if (!copy->entry.empty()) rules[name]["entrypoint"] = copy->entry;
    if (score && !problem.judging.pass_fail) rules[name]["score"] = *score;
    return true;
  };
  for (const auto& [declared, report] : job.judge_submissions(problem)) {
    if (!report) {
      place(*declared, declared_folder(*declared), std::nullopt);
      continue;
    }
    const language::Language& language =
        language::language_of(declared->source, job.context.languages);
    std::string folder = folder_for(job, *report);
    const bool is_unchecked = !folder.empty() && !job.is_domjudge &&
                              !starts_in_problemtools(language, problem.judging.limits);
    if (is_unchecked) folder += "_unchecked";
    if (!place(*declared, folder, report->score)) continue;
    if (is_unchecked) {
      job.warnings.push_back(fmt::format(
          "{} is in submissions/{}, since problemtools cannot start {} within {}", declared->name,
          folder, language.name, format_size(problem.judging.limits.memory)));
    }
    job.warn_if_misdeclared(*declared, *report, "goes into submissions/" + folder);
  }
  if (!job.is_legacy && !rules.empty())
    job.draft.write("submissions/submissions.yaml", to_yaml(rules));
  if (problem.authoring.submissions.empty())
    job.warnings.emplace_back(
        "the problem has no solution, which the format asks for; add one to submissions/accepted/");
}

}  // namespace judge::formats

#include "server/contest/plan.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/escape.hpp"
#include "base/hash.hpp"
#include "model/score.hpp"

namespace judge::server {
namespace {

constexpr std::size_t kLongestIdentifier = 36;
constexpr std::size_t kIdentifierHashSize = 8;

[[noreturn]] void refuse_plan(const fs::path& file, std::string_view fault) {
  throw InputError(fmt::format("{}: {}", file.string(), fault));
}

/// From the file's place and not its "name", which may be corrected while the contest runs.
std::string contest_id_of(const fs::path& file) {
  const fs::path path = fs::absolute(file).lexically_normal();
  return as_identifier(path.stem() == "assignment" ? path.parent_path().filename() : path.stem());
}

void settle_times(ContestPlan& plan) {
  const fs::path& file = plan.assignment.file;
  const auto start = plan.rules().starts_at();
  const auto end = plan.rules().ends_at();
  if (!start) refuse_plan(file, "a contest needs a start, such as \"start: 2026-03-01 09:00\"");
  if (!end) refuse_plan(file, R"(a contest needs an "end", or a length such as "duration: 2h")");
  if (*end <= *start) refuse_plan(file, "the end must come after the start");
  if (plan.rules().freeze > *end - *start)
    refuse_plan(file, "the freeze is longer than the contest");
  plan.start = timestamp_of(*start);
  plan.end = timestamp_of(*end);
  if (plan.rules().freeze.count() > 0) plan.freeze_at = timestamp_of(*end - plan.rules().freeze);
}

ScoringMode scoring_mode_of(const classroom::Assignment& assignment) {
  const classroom::ContestRules& rules = assignment.contest;
  if (rules.scoring == classroom::Scoring::kIcpc) return ScoringMode::kIcpc;
  if (rules.scoring) return rules.merges_groups ? ScoringMode::kIoi : ScoringMode::kPoints;
  const bool has_points = std::ranges::any_of(assignment.exercises, [](const auto& exercise) {
    return exercise.weight || !exercise.problem.judging.pass_fail;
  });
  return has_points ? ScoringMode::kPoints : ScoringMode::kIcpc;
}

/// So that a mistake in one problem does not keep the contest from being extended.
void keep_unreadable_problems(classroom::Assignment& assignment, const ContestPlan& previous) {
  for (classroom::Exercise& exercise : assignment.exercises) {
    if (exercise.fault.empty()) continue;
    const auto place = previous.place_of(as_identifier(exercise.name));
    if (!place) throw InputError(exercise.fault);
    exercise.problem = previous.assignment.exercises[*place].problem;
  }
}

}  // namespace

std::optional<std::size_t> ContestPlan::place_of(const std::string& problem_id) const {
  const auto found = std::ranges::find(problem_ids, problem_id);
  if (found == problem_ids.end()) return std::nullopt;
  return found - problem_ids.begin();
}

double ContestPlan::scale_of(std::size_t problem, double max_score) const {
  const std::optional<double>& weight = assignment.exercises[problem].weight;
  if (!weight) return 1;
  return max_score > 0 ? *weight / max_score : 0;
}

ContestPlan load_contest_plan(const fs::path& path, const ContestPlan* previous) {
  ContestPlan plan{classroom::load_assignment(
      path, previous == nullptr ? classroom::Purpose::kGrade : classroom::Purpose::kReload)};
  if (previous != nullptr) keep_unreadable_problems(plan.assignment, *previous);
  const classroom::Assignment& assignment = plan.assignment;
  if (assignment.file.empty())
    refuse_plan(
        path,
        R"(this is one problem; a contest is a YAML file with "start", "end" and a list of "problems")");
  if (previous != nullptr && previous->assignment.time_zone != assignment.time_zone)
    refuse_plan(assignment.file, "another time zone needs a restart of the server");
  if (previous == nullptr && !assignment.time_zone.empty())
    classroom::set_time_zone(assignment.time_zone);
  plan.id = contest_id_of(assignment.file);
  settle_times(plan);
  plan.scoring = {scoring_mode_of(assignment), plan.rules().penalty.count()};
  for (const classroom::Exercise& exercise : assignment.exercises) {
    plan.problem_ids.push_back(as_identifier(exercise.name));
    const double full = blank_report_of(exercise.problem.judging).max_score;
    if (exercise.weight && full == kUnbounded) {
      throw InputError(
          fmt::format("{}: {} has no full score for a weight to stand for; remove the weight",
                      exercise.place, quote(exercise.name)));
    }
    plan.max_scores.push_back(exercise.weight.value_or(full));
  }
  return plan;
}

SubmissionReport blank_report_of(const Judging& judging) {
  SubmissionReport report{.verdict = Verdict::kCE, .groups = blank_groups(judging)};
  score(judging, false, report);
  report.verdict = Verdict::kSkip;
  return report;
}

std::string as_identifier(const std::string& name) {
  if (!name.empty() && name.size() <= kLongestIdentifier &&
      std::ranges::all_of(name, is_url_safe) && !name.starts_with('.') && !name.starts_with('-') &&
      !name.ends_with('.'))
    return name;
  std::string words;
  for (const char byte : name) {
    if (words.size() + 2 + kIdentifierHashSize > kLongestIdentifier) break;
    if (is_letter(byte) || is_digit(byte)) {
      words += byte;
    } else if (!words.empty() && !words.ends_with('-')) {
      words += '-';
    }
  }
  if (!words.empty() && !words.ends_with('-')) words += '-';
  return words + sha256_hex(name).substr(0, kIdentifierHashSize);
}

}  // namespace judge::server

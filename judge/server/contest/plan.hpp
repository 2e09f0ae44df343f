#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/assignment.hpp"
#include "server/contest/scoring.hpp"
#include "server/storage/record.hpp"

namespace judge::server {

/// What a contest's file says.
struct ContestPlan {
  classroom::Assignment assignment;
  std::string id;
  std::vector<std::string> problem_ids;  // of the assignment's exercises
  std::vector<double> max_scores;        // of the same, weighted
  Timestamp start = 0;
  Timestamp end = 0;  // for those without extra time
  std::optional<Timestamp> freeze_at;
  ScoringRules scoring;

  [[nodiscard]] const classroom::ContestRules& rules() const { return assignment.contest; }
  [[nodiscard]] std::optional<std::size_t> place_of(const std::string& problem_id) const;
  /// What a point counts for, on a problem whose full score is `max_score`.
  [[nodiscard]] double scale_of(std::size_t problem, double max_score) const;
};

/// The first that a process loads puts its time zone into force, so no other thread may be running.
/// A `previous` one has done so, and lends a problem that has become unreadable. Throws InputError.
[[nodiscard]] ContestPlan load_contest_plan(const fs::path& path,
                                            const ContestPlan* previous = nullptr);

/// What a student with no program gets.
[[nodiscard]] SubmissionReport blank_report_of(const Judging& judging);

/// The name itself if the Contest API allows it as an id, and else one that is made from it.
[[nodiscard]] std::string as_identifier(const std::string& name);

}  // namespace judge::server

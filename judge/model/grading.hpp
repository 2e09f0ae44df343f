#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "model/verdict.hpp"

namespace judge {

inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();

/// The result of a test or of a part of the tests, as a grader sees it.
struct Mark {
  Verdict verdict = Verdict::kAC;
  double score = 0;
};

/// How marks combine where adding up the groups is not enough: a tree of the ICPC's graders.
struct Grading {
  enum class Verdicts { kWorstError, kFirstError, kAlwaysAccept };
  enum class Scores { kSum, kAverage, kMin, kMax };

  std::optional<std::size_t> group;  // if set, this only stands for each test of that group
  std::vector<Grading> parts;

  bool stops_at_rejection = true;
  std::optional<double> accept_score = 1;  // of a test; none if the checker must give one
  double reject_score = 0;
  bool checker_scores = false;     // the checker's score counts as it is, with no bound
  bool checker_may_score = false;  // the same, but accept_score is the most unless it gives one
  std::optional<double> best;      // the most that it can score, if that is stated
  std::optional<double> worst;     // the least score that the checker may give an accepted test
  bool is_pass_fail = false;       // the checker may not give its tests partial credit
  bool is_custom = false;          // the problem's grader program is called with the flags
  std::vector<std::string> flags;
};

/// What the flags of the ICPC's default grader say.
struct GraderFlags {
  Grading::Verdicts verdicts = Grading::Verdicts::kWorstError;
  Grading::Scores scores = Grading::Scores::kSum;
  bool ignore_sample = false;
  bool accept_if_any_accepted = false;
};

/// Throws InputError, which does not name a place, for a flag that it does not know.
[[nodiscard]] GraderFlags read_grader_flags(const std::vector<std::string>& flags);

[[nodiscard]] Mark combine(const GraderFlags& flags, std::vector<Mark> marks);

/// Calls a problem's own grader. Throws JudgeError if that fails.
using CustomGrader =
    std::function<Mark(const std::vector<std::string>& flags, const std::vector<Mark>&)>;

}  // namespace judge

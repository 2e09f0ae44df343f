#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/report.hpp"

namespace judge {

enum class MutantStatus { kKilled, kHole, kSurvived, kInvalid };
inline constexpr std::array kMutantStatuses{MutantStatus::kKilled, MutantStatus::kHole,
                                            MutantStatus::kSurvived, MutantStatus::kInvalid};

[[nodiscard]] inline const char* name_of(MutantStatus status) {
  return std::array{"killed", "hole", "survived", "invalid"}.at(static_cast<std::size_t>(status));
}

struct MutantReport {
  std::size_t line = 0;
  std::size_t column = 0;
  std::string kind;
  std::string change;
  MutantStatus status = MutantStatus::kSurvived;
  std::string test;                     // that killed it
  Verdict verdict = Verdict::kAC;       // on that test
  std::optional<Counterexample> proof;  // of a hole
  std::size_t cases = 0;                // that a survivor was searched with
};

struct MutationReport {
  Report about;  // the problem; it has no submissions
  std::string reference;
  std::size_t tests = 0;
  std::vector<MutantReport> mutants;  // in the source's order
  std::size_t untried = 0;            // for lack of time
  std::size_t resumed = 0;            // of `mutants`, those that an earlier run tried
  std::optional<Counterexample> reference_failure;
  std::vector<std::string> saved;  // the names of the new tests

  [[nodiscard]] std::size_t count(MutantStatus status) const {
    return std::ranges::count(mutants, status, &MutantReport::status);
  }

  [[nodiscard]] bool fails() const { return count(MutantStatus::kHole) > 0 || reference_failure; }

  /// The survivors that were given no chance to show a hole.
  [[nodiscard]] std::size_t unsearched() const {
    return std::ranges::count_if(mutants, [](const MutantReport& mutant) {
      return mutant.status == MutantStatus::kSurvived && mutant.cases == 0;
    });
  }

  /// The share that the tests kill of the mutants that are known to be wrong. Kills come first and
  /// holes last, so the share of an unfinished run would flatter the tests, and there is none.
  [[nodiscard]] std::optional<double> score() const {
    if (untried > 0 || unsearched() > 0) return std::nullopt;
    const auto killed = static_cast<double>(count(MutantStatus::kKilled));
    const double wrong = killed + static_cast<double>(count(MutantStatus::kHole));
    return wrong > 0 ? std::optional(killed / wrong) : std::nullopt;
  }
};

}  // namespace judge

#pragma once

#include <mutex>
#include <set>
#include <span>

#include "grade/test_builder.hpp"
#include "grade/test_set.hpp"
#include "hunt/case.hpp"

namespace judge::hunt {

/// The tests that have the same settings, as a place for new cases.
struct Setting {
  const Test* model = nullptr;
  const TestData* data = nullptr;
  std::vector<Description> descriptions;  // of their groups; a case must meet one
};

struct Trial {
  std::size_t tried = 0;
  std::optional<Failure> failure;  // on the last case tried
};

/// Validates, solves and judges cases, without the cache. A function is called on many cases in
/// one process, and what that shows is only a suspicion. Thread-safe.
class Bench {
 public:
  Bench(const Problem& problem, Workshop& workshop, const TestBuilder& builder,
        const TestSet& tests);

  /// The usual one first.
  [[nodiscard]] const std::vector<Setting>& settings() const { return settings_; }

  /// Drops the invalid cases and solves the others, which must share their settings. Returns
  /// false if the deadline made it drop more.
  bool prepare(std::vector<Case>& cases, const Search& search) const;

  /// Runs prepared cases up to the first failure that is confirmed and, if `like` is given, is of
  /// its kind.
  [[nodiscard]] Trial try_cases(const Program& program, std::span<const Case> cases,
                                const Search& search, const Failure* like = nullptr) const;

  /// One run in a fresh process.
  [[nodiscard]] std::optional<Failure> judge(const Program& program, const Case& test,
                                             const Limits& limits) const;

  /// Validates, solves and judges afresh, each in its own process; a timeout twice.
  [[nodiscard]] std::optional<Failure> confirm(const Program& program, Case test,
                                               const Limits& limits) const;

 private:
  using Results = std::vector<std::optional<std::string>>;

  [[nodiscard]] const Setting& setting_of(const Case& test) const;
  [[nodiscard]] bool is_described(const Case& test) const;
  [[nodiscard]] bool passes_validators(const Case& test) const;
  void drop_rejected(std::vector<Case>& cases, const Search& search) const;
  [[nodiscard]] std::optional<Failure> solve(Case& test) const;
  [[nodiscard]] std::optional<Failure> check_own_answer(const Case& test) const;
  [[nodiscard]] bool is_right(const Case& test, const std::string& result) const;
  [[nodiscard]] Results call_on_all(const Program& program, const Limits& limits,
                                    std::span<const Case> cases, const Search& search) const;
  void distrust(const Program& program) const;
  [[nodiscard]] bool is_distrusted(const Program& program) const;

  const Problem& problem_;
  Workshop& workshop_;
  const SetterPrograms& programs_;
  const Referee& referee_;
  const Program& reference_;
  Limits reference_limits_;
  std::vector<Setting> settings_;
  mutable std::mutex mutex_;
  mutable std::set<std::string> distrusted_;  // programs in which one call affects the next
};

}  // namespace judge::hunt

#pragma once

#include <set>
#include <span>

#include "evaluate/prepare.hpp"
#include "evaluate/test_builder.hpp"
#include "stress/batch_caller.hpp"
#include "stress/settings.hpp"

namespace judge::stress {

struct Trial {
  std::size_t tried = 0;
  std::optional<Failure> failure;  // on the last case tried
};

/// Validates, solves and judges cases, without the cache. A function is called on many cases in
/// one process, and what that shows is only a suspicion until it is confirmed. Thread-safe.
class Bench {
 public:
  Bench(const Problem& problem, Context& context, const TestBuilder& builder,
        const PreparedProblem& prepared, Secrecy secrecy);

  [[nodiscard]] WorkerPool& pool() const { return context_.pool; }
  [[nodiscard]] const std::vector<Setting>& settings() const { return settings_; }

  /// Drops the invalid cases and solves the others, which must share their settings. It also drops
  /// those after one that defeats the reference. Returns false if the deadline made it drop more.
  bool prepare(std::vector<Case>& cases, const Search& search) const;

  /// Runs prepared cases up to the first failure, or the first of the same kind as `like`. With
  /// `like`, the caller has yet to confirm it.
  [[nodiscard]] Trial try_cases(const Program& program, std::span<const Case> cases,
                                const Search& search, const Failure* like = nullptr) const;

  /// Validates, solves and judges afresh, each in its own process; a timeout twice.
  [[nodiscard]] std::optional<Failure> confirm(const Program& program, Case test,
                                               const Limits& limits) const;

  /// One run on a solved case.
  [[nodiscard]] std::optional<Failure> judge(const Program& program, const Case& test,
                                             const Limits& limits, bool shows_talk = false) const;

 private:
  /// The case in the place of the test whose settings it has.
  [[nodiscard]] TestCase test_case_of(const Case& test) const;
  [[nodiscard]] bool is_described(const Case& test) const;
  [[nodiscard]] bool passes_validators(const Case& test) const;
  bool drop_rejected(std::vector<Case>& cases, const Search& search) const;
  bool solve_all(std::vector<Case>& cases, const Search& search) const;
  [[nodiscard]] std::optional<Failure> solve(Case& test) const;
  [[nodiscard]] bool is_right(const Case& test, const std::string& result) const;
  [[nodiscard]] std::optional<Failure> examine(const Program& program, const Case& test,
                                               const Limits& limits, const Failure* like) const;

  const Problem& problem_;
  Context& context_;
  const SetterPrograms& programs_;
  const Program& reference_;
  Limits reference_limits_;
  std::vector<Setting> settings_;
  Evaluator evaluator_;
  Caller caller_;
  std::set<std::uint64_t> secrets_;  // hashes of the inputs that count as invalid
};

}  // namespace judge::stress

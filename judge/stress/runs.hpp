#pragma once

// Single runs on inputs that live in memory.

#include <span>

#include "evaluate/evaluator.hpp"
#include "stress/case.hpp"

namespace judge::stress {

/// A file in memory, to be read from its start.
[[nodiscard]] Fd readable(std::string_view content);

/// Thread-safe.
class Stage {
 public:
  Stage(const Problem& problem, Context& context, const Referee& referee)
      : problem_(problem), context_(context), referee_(referee) {}

  /// Runs a solution, alone or with the interactor, on a case in the place of `model`.
  [[nodiscard]] Attempt run(const RunRequest& bare, const TestData& model, const Case& test,
                            bool keep_transcript) const;

  /// The comparer's or the checker's ruling.
  [[nodiscard]] CheckResult check(const TestData& model, const Case& test, const Fd& output) const;

 private:
  [[nodiscard]] Capture run_alone(RunRequest request, std::string_view input) const;

  const Problem& problem_;
  Context& context_;
  const Referee& referee_;
};

/// Calls a function on each input in one process. Returns a line for each call that returned,
/// which is fewer if the process crashed or met a limit.
[[nodiscard]] std::vector<std::string> call_many(Runner& runner, RunRequest request,
                                                 std::span<const std::string_view> inputs);

}  // namespace judge::stress

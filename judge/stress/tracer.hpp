#pragma once

// Runs an instrumented build of a program on a batch of inputs, all in one run of the sandbox. What
// it shows only guides a search: no verdict comes from it.
//
// The code in runtime/tracers speaks in 64-bit words. It reads the CPU microseconds for a case and
// for the batch, whether the program is a function, and whether comparisons are wanted; then each
// input after its size. For each it writes to descriptor 3 the End, CPU microseconds, memory in
// KiB, and the numbers of edges, comparisons and bytes of output; then those, as Trace has them.

#include <memory>
#include <span>
#include <vector>

#include "evaluate/context.hpp"
#include "stress/case_runner.hpp"

namespace judge::stress {

/// Holds any 64-bit integer exactly, as well as reals.
using Operand = long double;

struct Operands {
  Operand left = 0;
  Operand right = 0;

  [[nodiscard]] Operand gap() const { return left - right; }
};

/// What one comparison in the program saw in one run.
struct Comparison {
  static constexpr unsigned kLess = 1;
  static constexpr unsigned kEqual = 2;
  static constexpr unsigned kGreater = 4;
  static constexpr unsigned kReal = 8;

  std::uint64_t site = 0;
  unsigned flags = 0;  // the outcomes that it had
  Operands closest;    // of those that differed
  Operands last;
  Operand equal = 0;  // the last that were
};

struct Trace {
  enum class End { kClean, kFailed, kStopped };

  struct Edge {
    std::uint64_t id = 0;
    std::uint64_t count = 0;
  };

  End end = End::kClean;
  Duration cpu{};
  Bytes memory = 0;
  std::vector<Edge> edges;
  std::vector<Comparison> comparisons;
  std::string output;
};

/// Thread-safe.
class Tracer {
 public:
  /// Builds nothing yet. The arguments must outlive it.
  Tracer(const Problem& problem, evaluate::Context& context, const CaseRunner& runner,
         const ProgramSource& source, const language::Program& program)
      : problem_(problem), context_(context), runner_(runner), source_(source), program_(program) {}

  /// Whether its language and the kind of problem allow tracing, and the build works.
  [[nodiscard]] bool is_available() const { return traced().has_value(); }

  [[nodiscard]] bool is_quick() const { return is_native(program_.start); }

  /// The traces of the first cases: a slow batch ends early. The cases share their settings.
  [[nodiscard]] std::vector<Trace> trace(std::span<const Case> cases, Duration time_for_each,
                                         bool wants_comparisons) const;

 private:
  [[nodiscard]] const std::optional<language::Program>& traced() const;
  [[nodiscard]] std::optional<language::Program> build_with_gcc() const;

  const Problem& problem_;
  evaluate::Context& context_;
  const CaseRunner& runner_;
  const ProgramSource& source_;
  const language::Program& program_;
  mutable std::once_flag is_built_;
  mutable language::Language language_;
  mutable std::optional<language::Program> traced_;
};

}  // namespace judge::stress

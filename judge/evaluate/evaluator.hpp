#pragma once

#include <optional>
#include <string>

#include "evaluate/checker_program.hpp"
#include "evaluate/context.hpp"
#include "evaluate/test_case.hpp"
#include "model/problem.hpp"

namespace judge::evaluate {

struct RunOptions {
  Limits limits;
  bool keeps_transcript = false;
  /// A run goes on for so long past these limits, to show by how much it is too slow.
  Duration cpu_overtime{};
  Duration wall_overtime{};
};

/// How a program did on one test. With several passes: the last one, with the greatest usage.
struct Evaluation {
  RunResult run;
  CheckResult check;
  execute::Data output;  // in an interactive problem, the interactor's
  execute::Data errors;  // if the program's action keeps them
  std::string transcript;
  Judgement judgement;
};

struct Pass;

/// The one place where a program is run on a test and gets a verdict, whatever the kind of problem
/// and whichever command asks. A faulty checker or interactor gives JE; a fault of the sandbox or
/// the toolchain throws JudgeError. Thread-safe.
class Evaluator {
 public:
  /// All that it keeps of a problem, so their digest covers all that it could decide by.
  struct Rules {
    Kind kind;
    unsigned passes = 1;
    Comparer comparer;
    std::optional<CheckerProgram> checker;
    std::optional<CheckerProgram> interactor;
  };

  /// Compiles the checker and the interactor. Throws InputError if they do not compile.
  Evaluator(const Judging& judging, Context& context, execute::Executor& executor);
  Evaluator(const Judging& judging, Context& context)
      : Evaluator(judging, context, context.executor) {}

  [[nodiscard]] Evaluation evaluate(const language::Program& program, const TestCase& test,
                                    const RunOptions& options) const;

  /// The same for one pass, where there is no answer yet. Only an interactor can reject it, and any
  /// sign of a crash counts.
  [[nodiscard]] Evaluation solve(const language::Program& program, const TestCase& test,
                                 const RunOptions& options) const;

  /// What the checker, or else the comparer, makes of an output.
  [[nodiscard]] CheckResult check(const TestCase& test, const execute::Data& output) const;

  [[nodiscard]] const Rules& rules() const { return rules_; }

 private:
  [[nodiscard]] Evaluation run(const language::Program& program, const TestCase& test,
                               const RunOptions& options, bool has_answer) const;
  [[nodiscard]] Evaluation run_passes(const execute::Action& solution, const TestCase& test,
                                      bool has_answer) const;
  void check_output(Pass& pass, Evaluation& evaluation) const;
  [[nodiscard]] CheckResult check(Pass& pass, const execute::Data& output) const;

  Rules rules_;
  language::Compiler& compiler_;
  execute::Executor& executor_;
};

}  // namespace judge::evaluate

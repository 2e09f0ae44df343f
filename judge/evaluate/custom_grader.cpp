#include "evaluate/custom_grader.hpp"

#include <sstream>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "evaluate/setter_programs.hpp"

namespace judge::evaluate {
namespace {

/// Graders know only AC, WA, TLE and RTE.
std::string_view spell(Verdict verdict) {
  if (verdict == Verdict::kRE || verdict == Verdict::kMLE) return "RTE";
  return code_of(verdict == Verdict::kOLE ? Verdict::kWA : verdict);
}

Mark run_grader(execute::Executor& executor, const language::Program& grader,
                execute::Action action, const std::vector<Mark>& marks) {
  std::string lines;
  for (const Mark& mark : marks) lines += fmt::format("{} {}\n", spell(mark.verdict), mark.score);
  action.input = execute::Data(std::move(lines));
  const execute::Outcome outcome = executor.run(action);
  const Judgement run = grader.judge_unchecked(action.limits, outcome.run);
  if (run.verdict != Verdict::kAC) throw JudgeError("the grader failed: " + run.message);

  const std::string said = outcome.output.read(kKiB);
  std::string code;
  std::string number;
  std::string more;
  std::istringstream(said) >> code >> number >> more;
  const auto verdict = verdict_from_code(code == "RTE" ? "RE" : code);
  const auto score = parse_number(number);
  if (!verdict || verdict == Verdict::kJE || !score || !more.empty()) {
    throw JudgeError(
        fmt::format("the grader wrote {}, and not a verdict and a score", quote(trim(said))));
  }
  return {*verdict, *score};
}

}  // namespace

CustomGrader compile_grader(const Judging& judging, Context& context) {
  if (!judging.grader) return {};
  return [&executor = context.executor, limits = setter_limits(judging.limits),
          grader = compile_setter_program("the grader", *judging.grader, rules_for_tools(judging),
                                          context)](const std::vector<std::string>& flags,
                                                    const std::vector<Mark>& marks) {
    return run_grader(executor, grader, grader.action(limits, flags), marks);
  };
}

}  // namespace judge::evaluate

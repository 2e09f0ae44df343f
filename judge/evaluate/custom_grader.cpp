#include "evaluate/custom_grader.hpp"

#include <unistd.h>

#include <sstream>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

/// Graders know only AC, WA, TLE and RTE.
std::string_view spell(Verdict verdict) {
  if (verdict == Verdict::kRE || verdict == Verdict::kMLE) return "RTE";
  return code_of(verdict == Verdict::kOLE ? Verdict::kWA : verdict);
}

}  // namespace

Mark run_grader(Runner& runner, const Program& grader, const RunRequest& request,
                const std::vector<Mark>& marks) {
  std::string lines;
  for (const Mark& mark : marks) lines += fmt::format("{} {}\n", spell(mark.verdict), mark.score);
  const Fd input = memory_file(lines);
  checked(lseek(input.get(), 0, SEEK_SET), "rewind the grader's input");
  const Fd output = memory_file();
  const Judgement run =
      grader.judge_unchecked(request, runner.run(request, {input.get(), output.get()}));
  if (run.verdict != Verdict::kAC) throw JudgeError("the grader failed: " + run.message);
  const std::string said = read_start(output, kKiB);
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

}  // namespace judge

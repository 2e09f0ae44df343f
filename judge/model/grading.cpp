#include "model/grading.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

Verdict combine_verdicts(const GraderFlags& flags, const std::vector<Mark>& marks) {
  const auto has = [&](Verdict verdict) {
    return std::ranges::count(marks, verdict, &Mark::verdict) > 0;
  };
  if (flags.verdicts == Grading::Verdicts::kAlwaysAccept ||
      (flags.accept_if_any_accepted && has(Verdict::kAC))) {
    return Verdict::kAC;
  }
  if (flags.verdicts == Grading::Verdicts::kWorstError) {
    for (const Verdict verdict : {Verdict::kRE, Verdict::kMLE, Verdict::kTLE, Verdict::kOLE}) {
      if (has(verdict)) return verdict;
    }
  }
  const auto failed =
      std::ranges::find_if(marks, [](const Mark& mark) { return mark.verdict != Verdict::kAC; });
  return failed == marks.end() ? Verdict::kAC : failed->verdict;
}

double combine_scores(Grading::Scores rule, const std::vector<Mark>& marks) {
  if (rule == Grading::Scores::kMin) return std::ranges::min(marks, {}, &Mark::score).score;
  if (rule == Grading::Scores::kMax) return std::ranges::max(marks, {}, &Mark::score).score;
  double sum = 0;
  for (const Mark& mark : marks) sum += mark.score;
  return rule == Grading::Scores::kSum ? sum : sum / static_cast<double>(marks.size());
}

}  // namespace

GraderFlags read_grader_flags(const std::vector<std::string>& flags) {
  // The first seven are in the order of the two enumerations.
  const std::vector<std::string> known{"worst_error", "first_error",   "always_accept",
                                       "sum",         "avg",           "min",
                                       "max",         "ignore_sample", "accept_if_any_accepted"};
  GraderFlags read;
  for (const std::string& flag : flags) {
    const auto index =
        std::ranges::find(known, flag == "no_errors" ? known[0] : flag) - known.begin();
    if (index == std::ssize(known)) {
      throw InputError(
          fmt::format("unknown grader flag {}; {}", quote(flag), suggest(flag, known)));
    }
    if (index < 3) read.verdicts = static_cast<Grading::Verdicts>(index);
    if (index >= 3 && index < 7) read.scores = static_cast<Grading::Scores>(index - 3);
    read.ignore_sample |= flag == "ignore_sample";
    read.accept_if_any_accepted |= flag == "accept_if_any_accepted";
  }
  return read;
}

Mark combine(const GraderFlags& flags, std::vector<Mark> marks) {
  if (marks.empty()) return {};
  if (flags.ignore_sample) marks.erase(marks.begin(), marks.end() - 1);
  return {combine_verdicts(flags, marks), combine_scores(flags.scores, marks)};
}

}  // namespace judge

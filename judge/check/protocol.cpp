#include "check/protocol.hpp"

#include <algorithm>
#include <csignal>
#include <optional>

#include <fmt/core.h>

#include "base/text.hpp"

namespace judge::check {
namespace {

constexpr std::size_t kLongestMessage = 1000;
constexpr int kIcpcAccepted = 42;
constexpr int kIcpcRejected = 43;
constexpr int kTestlibPoints = 7;
constexpr int kRejectedWithPoints = 9;

std::string shorten(std::string_view message) {
  message = trim(message);
  return std::string(message.substr(0, kLongestMessage)) +
         (message.size() > kLongestMessage ? "…" : "");
}

CheckResult fault(const std::string& what, std::string_view message = {}) {
  return {.accepted = false,
          .message = trim(message).empty() ? what : what + '\n' + shorten(message),
          .is_fault = true};
}

CheckResult partial(const std::string& role, std::string_view written, double full,
                    const std::string& message) {
  const std::optional<double> points = parse_number(trim(written));
  // Scores are printed with a few decimals, so full marks can come out a little too high.
  constexpr double kRounding = 1e-6;
  if (!points || *points < 0 || *points > full * (1 + kRounding)) {
    return fault(fmt::format(
        "{} gave the score {}, which is not from 0 to {}; set its \"points\" to its full marks",
        role, quote(trim(written)), full));
  }
  const double credit = *points > full * (1 - kRounding) ? 1 : *points / full;
  return {.message = message, .credit = credit};
}

CheckResult rejecting_no_credit(CheckResult result) {
  result.accepted = result.accepted && result.credit > 0;
  return result;
}

CheckResult unknown_exit(const std::string& role, const RunResult& run) {
  return fault(fmt::format("{} failed with exit code {}", role, run.exit.code), run.error_tail);
}

/// At the start of a line.
bool shows_any(const RunResult& run, const std::vector<std::string>& signs) {
  return std::ranges::any_of(signs, [&](const std::string& sign) {
    return ('\n' + run.error_tail).find(sign.starts_with('\n') ? sign : '\n' + sign) !=
           std::string::npos;
  });
}

/// The word after the last `mark` that starts a line; debugging output may come before it.
std::optional<std::string> word_after(const std::string& mark, const std::string& text) {
  const std::size_t found = ('\n' + text).rfind('\n' + mark);
  if (found == std::string::npos) return std::nullopt;
  const std::string rest = text.substr(found + mark.size());
  return rest.substr(0, rest.find_first_of(" )\r\n"));
}

/// "points X" as testlib writes it, or "partial A/B" as the COCI's checkers do.
CheckResult read_points(const Checker& checker, const std::string& role, const RunResult& run,
                        double test_points) {
  const std::string message = shorten(run.error_tail);
  const auto points = word_after("points ", run.error_tail);
  const std::vector<std::string> fraction =
      split(word_after("partial ", run.error_tail).value_or(""), '/');
  if (const auto full = parse_number(fraction.back());
      !points && fraction.size() == 2 && full > 0) {
    return partial(role, fraction[0], full.value(), message);
  }
  if (checker.scores_in_test_points && test_points <= 0) {
    // With no full mark to go by, one point or more is taken for it.
    return partial(role, points.value_or(""),
                   std::max(1.0, parse_number(points.value_or("")).value_or(1)), message);
  }
  return partial(role, points.value_or(""),
                 checker.scores_in_test_points ? test_points : checker.points.value_or(1), message);
}

CheckResult read_testlib(const Checker& checker, const std::string& role, const RunResult& run,
                         double test_points) {
  const std::string message = shorten(run.error_tail);
  // _pc(n) exits with n or 50 + n, whatever else that code means. The words alone could be a
  // contestant's, which the checker only repeats.
  const auto percent = word_after("partially correct (", run.error_tail);
  const long code = percent ? std::strtol(percent->c_str(), nullptr, 10) % 256 : -100;
  if (percent && !word_after("wrong ", run.error_tail) &&
      (run.exit.code == code || run.exit.code == (code + 50) % 256)) {
    return rejecting_no_credit(partial(role, *percent, checker.points.value_or(100), message));
  }
  switch (run.exit.code) {
    case 0:
      return {.message = message};
    case 1:  // wrong answer
    case 2:  // presentation error
    case 4:  // output after the answer
    case 8:  // output ends too soon
      return {.accepted = false, .message = message};
    case kTestlibPoints:
      return rejecting_no_credit(read_points(checker, role, run, test_points));
    default:
      return unknown_exit(role, run);
  }
}

CheckResult read_dmoj(const Checker& checker, const std::string& role, const RunResult& run,
                      double test_points) {
  const int code = run.exit.code;
  const bool is_testlib = checker.protocol == Protocol::kDmojTestlib;
  if (code <= (is_testlib ? 2 : 1))
    return {.accepted = code == 0, .message = shorten(run.error_tail)};
  if (!is_testlib || (code != kTestlibPoints && code != kRejectedWithPoints))
    return unknown_exit(role, run);
  CheckResult result = read_points(checker, role, run, test_points);
  if (code == kRejectedWithPoints && result.accepted) {
    result.accepted = false;
    result.rejected_credit = result.credit;
  }
  // No points are all that such a test can give.
  if (test_points <= 0) result.credit = 1;
  return result;
}

std::string icpc_message(const RunResult& run, const Feedback& feedback) {
  std::string said;
  for (const char* name : {"judgemessage.txt", "teammessage.txt"}) {
    if (feedback.contains(name)) said += std::string(trim(feedback.at(name))) + '\n';
  }
  return trim(said).empty() ? run.error_tail : said;
}

CheckResult read_icpc(const Checker& checker, const std::string& role, const RunResult& run,
                      const Feedback& feedback, double test_points) {
  const std::string message = shorten(icpc_message(run, feedback));
  const auto score = feedback.find("score.txt");
  const double full = checker.points.value_or(test_points);
  if (run.exit.code == kIcpcRejected) {
    const bool is_scored = score != feedback.end() && full == kUnbounded;
    return {.accepted = false,
            .message = message,
            .score = is_scored ? parse_number(trim(score->second)) : std::nullopt};
  }
  if (run.exit.code != kIcpcAccepted) {
    return fault(fmt::format("{} failed with exit code {}; the icpc protocol allows only 42 and 43",
                             role, run.exit.code),
                 message);
  }
  const auto share = feedback.find("score_multiplier.txt");
  if (share != feedback.end() && score != feedback.end()) {
    return fault(role + " wrote both score.txt and score_multiplier.txt");
  }
  if (share != feedback.end()) return partial(role, share->second, 1, message);
  if (score != feedback.end() && full == kUnbounded) {
    const auto points = parse_number(trim(score->second));
    if (!points)
      return fault(fmt::format("{} gave the score {}, which is no number", role,
                               quote(trim(score->second))));
    return {.message = message, .score = points};
  }
  if (score != feedback.end() && full < 0 && parse_number(trim(score->second)) == 0)
    return {.accepted = false, .message = message};
  if (score != feedback.end() && full > 0) return partial(role, score->second, full, message);
  return {.message = message};
}

/// The first line of standard output is the credit, and that of standard error the message.
CheckResult read_cms(const std::string& role, const RunResult& run, const Feedback& feedback) {
  if (!run.exit.is_clean()) return unknown_exit(role, run);
  const auto printed = feedback.find(kPrintedFeedback);
  if (printed == feedback.end()) return {};
  const std::string first_line = split(printed->second, '\n')[0];
  if (!parse_number(trim(first_line))) {
    return fault(fmt::format("{} printed {}, where the cms protocol has a credit from 0 to 1", role,
                             quote(trim(first_line))),
                 run.error_tail);
  }
  // CMS has stock messages, which it translates.
  const std::string message = substitute(run.error_tail, {{"translate:success", "correct"},
                                                          {"translate:partial", "partly correct"},
                                                          {"translate:wrong", "not correct"}});
  return rejecting_no_credit(partial(role, first_line, 1, shorten(message)));
}

/// A runtime ends an uncaught exception with an exit code that testlib rejects with.
bool only_seems_to_reject(const RunResult& run, const FailureSigns& signs) {
  return run.exit.code == signs.uncaught_code && shows_any(run, signs.uncaught) &&
         !word_after("wrong ", run.error_tail);
}

CheckResult read_exit(const Checker& checker, const CheckerRun& finished, double test_points) {
  const auto& [role, run, limits, signs, feedback] = finished;
  const Protocol protocol = checker.protocol;
  // Such checkers reject with assert() too.
  const bool has_asserted = protocol == Protocol::kExitCode && run.exit.signal == SIGABRT;
  if (run.exceeded || (run.exit.signal != 0 && !has_asserted) ||
      (protocol == Protocol::kTestlib && only_seems_to_reject(run, signs))) {
    return fault(fmt::format("{} failed: {}", role, classify(run, limits, {}).message));
  }
  if (could_not_start(run, signs))
    return fault(fmt::format("{} cannot start: {}", role, classify(run, limits, {}).message));
  if (protocol == Protocol::kExitCode)
    return {.accepted = run.exit.is_clean(), .message = shorten(run.error_tail)};
  if (protocol == Protocol::kCms) return read_cms(role, run, feedback);
  if (protocol == Protocol::kIcpc) return read_icpc(checker, role, run, feedback, test_points);
  return protocol == Protocol::kTestlib ? read_testlib(checker, role, run, test_points)
                                        : read_dmoj(checker, role, run, test_points);
}

}  // namespace

std::set<int> accepting_codes(Protocol protocol) {
  if (protocol == Protocol::kIcpc) return {kIcpcAccepted};
  const bool has_points = protocol == Protocol::kTestlib || protocol == Protocol::kDmojTestlib;
  return {0, has_points ? kTestlibPoints : 0};
}

bool could_not_start(const RunResult& run, const FailureSigns& signs) {
  // Shells and the dynamic linker exit with these, and so does testlib's _pc().
  const bool lacks_command = run.exit.code == 126 || run.exit.code == 127;
  return (lacks_command && !word_after("partially correct (", run.error_tail)) ||
         (run.exit.code == signs.uncaught_code && shows_any(run, signs.cannot_start) &&
          !word_after("wrong ", run.error_tail));
}

CheckResult read_check_result(const Checker& checker, const CheckerRun& finished,
                              double test_points) {
  CheckResult result = read_exit(checker, finished, test_points);
  result.whole_message = checker.protocol == Protocol::kIcpc
                             ? icpc_message(finished.run, finished.feedback)
                             : finished.run.error_tail;
  if (!checker.gives_feedback && !result.is_fault) result.message = result.whole_message = "";
  return result;
}

}  // namespace judge::check

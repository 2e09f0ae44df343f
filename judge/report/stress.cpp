#include <fmt/core.h>

#include "base/text.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"

namespace judge::report {
namespace {

constexpr std::size_t kMostStressLines = 30;
constexpr std::size_t kStressLineBytes = 400;

std::string stress_lines(std::string_view text) {
  if (text.empty()) return paint(Style::kDim, "    (empty)") + '\n';
  const std::vector<std::string> lines = lines_of_text(text);
  std::string shown;
  bool is_cut = lines.size() > kMostStressLines;
  for (std::size_t i = 0; i < std::min(lines.size(), kMostStressLines); ++i) {
    shown += "    " + abbreviate(lines[i], kStressLineBytes) + '\n';
    is_cut |= lines[i].size() > kStressLineBytes;
  }
  if (!is_cut) return shown;
  return shown +
         paint(Style::kDim, fmt::format("    ({}, {}; --json has it all)",
                                        count_of(lines.size(), "line"), format_size(text.size()))) +
         '\n';
}

std::string stress_section(std::string_view title, std::string_view text) {
  return fmt::format("  {}\n{}", paint(Style::kDim, title), stress_lines(text));
}

std::string stress_evidence(const StressReport& report, const StressFailure& failure) {
  const bool is_interactive = report.setting.is_interactive;
  std::string text = stress_section("input", failure.input);
  if (!failure.blames_reference && !is_interactive)
    text += stress_section("answer", failure.answer);
  text += stress_section(is_interactive ? "conversation" : "output", failure.output);
  return failure.message.empty() ? text : text + stress_section("why", failure.message);
}

std::string stressed_submissions(const StressReport& report) {
  std::string text;
  std::size_t width = 0;
  for (const StressedSubmission& each : report.submissions)
    width = std::max(width, abbreviate(each.path).size());
  std::size_t missed = 0;
  for (const StressedSubmission& each : report.submissions) {
    std::string result = each.error.empty() ? paint(Style::kGood, "no failure") + " in " +
                                                  count_of(each.cases, "case")
                                            : abbreviate(each.error, 100);
    if (each.failure) {
      const bool is_caught = each.verdict != Verdict::kAC && each.verdict != Verdict::kSkip;
      missed += each.verdict == Verdict::kAC ? 1 : 0;
      result = fmt::format(
          "{}{}  on {}",
          paint(is_caught ? Style::kDim : Style::kBad, describe(each.failure->verdict)),
          is_caught ? ", as the tests show" : "", abbreviate(on_one_line(each.failure->input), 40));
    }
    text += fmt::format("  {:<{}}  {}\n", abbreviate(each.path), width, result);
  }
  for (std::size_t i = 0; i < report.tests.size(); ++i) {
    const ProposedTest& test = report.tests[i];
    text += fmt::format("\n{} catches {}\n", paint(Style::kBold, fmt::format("test {}", i + 1)),
                        abbreviate(join(test.catches, ", "), kStressLineBytes));
    text += stress_section("input", test.input);
    if (!report.setting.is_interactive) text += stress_section("answer", test.answer);
  }
  if (missed == 0) return text + '\n';
  return text + fmt::format("\nThe tests accept {}. {} would catch {}{}\n",
                            count_of(missed, "wrong submission"),
                            count_of(report.tests.size(), "more test"),
                            missed == 1 ? "it" : "them all",
                            report.saved.empty() ? "; --save adds what is needed" : "");
}

}  // namespace

std::string format_stress(const StressReport& report) {
  const std::string effort = fmt::format("{} in {}, seed {}", count_of(report.cases, "case"),
                                         format_duration(report.wall), report.seed);
  std::string name = paint(Style::kBold, abbreviate(report.submission, kStressLineBytes));
  std::string text = format_title(report.setting) + '\n';
  if (!report.submissions.empty()) {
    text += fmt::format("{}  {}\n",
                        paint(Style::kBold, count_of(report.submissions.size(), "submission")),
                        effort) +
            stressed_submissions(report);
  } else if (const auto& worst = report.worst) {
    text += fmt::format("{}  at worst {}, {}  {}\n", name, format_duration(worst->cpu),
                        format_size(worst->memory), effort);
    if (!report.failure) text += stress_section("input", worst->input) + '\n';
  } else if (!report.failure) {
    return text + fmt::format("{}  {}  {}\n", name, paint(Style::kGood, "no failure"), effort);
  }
  if (const auto& failure = report.failure) {
    if (failure->blames_reference) name = paint(Style::kBold, "the reference");
    text +=
        fmt::format("{}  {}  {}\n", name, paint(Style::kBad, describe(failure->verdict)), effort);
    text += stress_evidence(report, *failure) + '\n';
    if (failure->blames_reference)
      text += "This is the reference's fault. Fix it, or have the constraints forbid this input.\n";
  }
  for (const auto& [test, file] : report.saved) {
    text += printable(file.empty() ? fmt::format("Not saved: {} already has this input\n", test)
                                   : fmt::format("Saved as {} in {}\n", test, file));
  }
  return text + "Repeat with: " + printable(report.command) + '\n';
}

}  // namespace judge::report

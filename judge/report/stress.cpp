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

std::string stress_evidence(const StressReport& report) {
  const StressFailure& failure = report.failure.value();
  const auto section = [&](std::string_view title, std::string_view text) {
    return fmt::format("  {}\n{}", paint(Style::kDim, title), stress_lines(text));
  };
  const bool is_interactive = report.setting.is_interactive;
  std::string text = section("input", failure.input);
  if (!failure.blames_reference && !is_interactive) text += section("answer", failure.answer);
  text += section(is_interactive ? "conversation" : "output", failure.output);
  return failure.message.empty() ? text : text + section("why", failure.message);
}

}  // namespace

std::string format_stress(const StressReport& report) {
  const std::string effort = fmt::format("{} in {}, seed {}", count_of(report.cases, "case"),
                                         format_duration(report.wall), report.seed);
  const std::string name = paint(Style::kBold, abbreviate(report.submission, kStressLineBytes));
  std::string text = format_title(report.setting) + '\n';
  if (!report.failure)
    return text + fmt::format("{}  {}  {}\n", name, paint(Style::kGood, "no failure"), effort);

  const StressFailure& failure = *report.failure;
  text += fmt::format("{}  {}  {}\n",
                      failure.blames_reference ? paint(Style::kBold, "the reference") : name,
                      paint(Style::kBad, describe(failure.verdict)), effort);
  text += stress_evidence(report) + '\n';
  if (failure.blames_reference) {
    text += "This is the reference's fault. Fix it, or have the constraints forbid this input.\n";
  } else if (!report.saved_file.empty()) {
    text += printable(fmt::format("Saved as {} in {}\n", report.saved_test, report.saved_file));
  } else if (!report.saved_test.empty()) {
    text += printable(fmt::format("Not saved: {} already has this input\n", report.saved_test));
  }
  return text + "Repeat with: " + printable(report.command) + '\n';
}

}  // namespace judge::report

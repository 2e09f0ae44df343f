#include "report/html.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/cut_text.hpp"
#include "base/embedded_files.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "report/line_diff.hpp"
#include "report/table.hpp"

namespace judge::report::html {
namespace {

std::string side_by_side(const Excerpt& answer, const Excerpt& output, bool marks_differences) {
  const LineDiff diff = marks_differences
                            ? diff_of(answer, output)
                            : LineDiff{shown_lines(answer.text), shown_lines(output.text),
                                       align_lines(answer, output)};
  std::string text = fmt::format(
      R"(<table class="diff"><thead><tr><td class="n"><th>{}<td class="sign"><td class="n"><th>{}<tbody>)",
      excerpt_title("Expected", answer), excerpt_title("Output", output));
  std::size_t in_left = 0;
  std::size_t in_right = 0;
  const auto cells = [](const std::vector<std::string>& lines, std::size_t first_line,
                        std::size_t& next, bool is_there, const char* kind) {
    if (!is_there) return std::string(R"(<td class="n"><td class="gap">)");
    ++next;
    return fmt::format(R"(<td class="n">{}<td class="{}">{})", first_line + next - 1, kind,
                       escape_html(lines[next - 1]));
  };
  for (const char row : diff.rows) {
    const bool is_marked = marks_differences && row != '=' && row != '~';
    const char* sign = row == '~'   ? "≈"
                       : !is_marked ? ""
                       : row == 'x' ? "≠"
                       : row == '-' ? "−"
                                    : "+";
    text += "<tr>" +
            cells(diff.answer, answer.first_line, in_left, row != '+', is_marked ? "wanted" : "");
    text += fmt::format(R"(<td class="sign">{})", sign);
    text += cells(diff.output, output.first_line, in_right, row != '-', is_marked ? "got" : "");
  }
  return text + "</table>" + (diff.shows_spacing ? hint(kSpacingLegend) : "");
}

/// The start, unless that would not reach the byte `focus`.
Excerpt excerpt_of_text(std::string_view text, std::size_t focus = 0) {
  constexpr std::size_t kMost = 8 * kKiB;
  constexpr std::size_t kBefore = 40;
  const std::size_t start = focus < kMost - kKiB ? 0 : character_start(text, focus - kBefore);
  const std::string_view part = start_of_text(text.substr(start), kMost);
  return {(start > 0 ? "…" : "") + std::string(part),
          1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, start), '\n')),
          text.size(), start + part.size() < text.size()};
}

}  // namespace

std::string page_start(std::string_view title, bool has_script, const std::string& style_sheet) {
  return fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'{}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>{}{}</style></head>
<body><main id="main">)",
                     has_script ? "; script-src 'unsafe-inline'" : "", escape_html(title),
                     embedded_file("web/shared/page.css").value(),
                     style_sheet.empty() ? "" : embedded_file(style_sheet).value());
}

std::string badge(std::string_view kind, std::string_view text) {
  return fmt::format(R"(<span class="badge {}">{}</span>)", kind, escape_html(text));
}

std::string badge(Verdict verdict) {
  return badge(code_of(verdict), meaning_of(verdict));
}

std::string notice(std::string_view text) {
  return fmt::format(R"(<p class="notice">{}</p>)", escape_html(text));
}

std::string hint(std::string_view text) {
  return fmt::format(R"(<p class="quiet">{}</p>)", escape_html(text));
}

std::string card(std::string_view title, std::string_view body) {
  if (body.empty()) return "";
  return fmt::format(R"(<section class="card"><h3>{}</h3>{}</section>)", escape_html(title), body);
}

std::string block(std::string_view title, std::string_view text) {
  if (trim(text).empty()) return "";
  return fmt::format("<h4>{}</h4><pre tabindex=\"0\">\n{}</pre>", escape_html(title),
                     escape_html(shown_text(text)));
}

std::string numbered_lines(std::string_view text) {
  std::string lines = R"(<table class="code">)";
  std::size_t number = 0;
  for (const std::string& line : shown_lines(text))
    lines += fmt::format(R"(<tr><td class="n">{}<td>{})", ++number, escape_html(line));
  return lines + "</table>";
}

std::string run_view(const Evidence& evidence, bool marks_differences, bool is_interactive) {
  return block(excerpt_title("Input", *evidence.input), evidence.input->text) +
         (is_interactive ? ""
                         : side_by_side(*evidence.answer, evidence.output, marks_differences)) +
         block("The end of standard error", evidence.error_tail);
}

Evidence evidence_of(const Counterexample& example, bool is_interactive) {
  const auto differs = std::ranges::mismatch(example.answer, example.output).in1;
  const auto focus =
      is_interactive ? 0 : static_cast<std::size_t>(differs - example.answer.begin());
  return {std::make_shared<Excerpt>(excerpt_of_text(example.input)),
          std::make_shared<Excerpt>(excerpt_of_text(example.answer, focus)),
          excerpt_of_text(example.output, focus)};
}

std::string run_view(const Counterexample& example, bool is_interactive) {
  const Evidence evidence = evidence_of(example, is_interactive);
  const std::size_t line_end = std::min(example.message.find('\n'), example.message.size());
  return fmt::format(R"(<p class="message">{} {}</p>)", badge(example.verdict),
                     escape_html(example.message.substr(0, line_end))) +
         block("The error", trim(example.message.substr(line_end))) +
         run_view(evidence, true, is_interactive) +
         block("The conversation", is_interactive ? evidence.output.text : "");
}

}  // namespace judge::report::html

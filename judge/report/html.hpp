#pragma once

#include <string>

#include "model/report.hpp"

// Pieces of the pages that need no script. Each escapes the text that it is given.

namespace judge::report::html {

/// Up to and with <main>. The page may load nothing from anywhere, so `style_sheet` is built in.
[[nodiscard]] std::string page_start(std::string_view title, bool has_script = false,
                                     const std::string& style_sheet = "");
inline constexpr std::string_view kPageEnd = "</main></body></html>\n";

/// `kind` is one of the classes of judge/web/shared/page.css: a verdict's code, or "warn".
[[nodiscard]] std::string badge(std::string_view kind, std::string_view text);
[[nodiscard]] std::string badge(Verdict verdict);

[[nodiscard]] std::string notice(std::string_view text);
[[nodiscard]] std::string hint(std::string_view text);

/// `body` is HTML. Nothing if it is empty.
[[nodiscard]] std::string card(std::string_view title, std::string_view body);

/// Nothing for an empty text.
[[nodiscard]] std::string block(std::string_view title, std::string_view text);
[[nodiscard]] std::string numbered_lines(std::string_view text);

/// Parts of its texts that reach their first difference.
[[nodiscard]] Evidence evidence_of(const Counterexample& example, bool is_interactive);

/// The input, and below it the answer and the output side by side.
[[nodiscard]] std::string run_view(const Evidence& evidence, bool marks_differences,
                                   bool is_interactive);
[[nodiscard]] std::string run_view(const Counterexample& example, bool is_interactive);

}  // namespace judge::report::html

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace judge::report {

/// Rows that Excel opens as they are, with no text that starts a formula.
class CsvWriter {
 public:
  CsvWriter& text(std::string_view value) {
    std::string cell = abbreviate(value, kLongestCell);
    // Korean and Japanese Excel take the wide forms for a formula too.
    const auto opens_cell = [&](const char* sign) { return trim(cell).starts_with(sign); };
    if (std::ranges::any_of(std::array{"=", "+", "-", "@", "＝", "＋", "－", "＠"}, opens_cell))
      cell.insert(0, "'");
    // Where lists are written with semicolons, Excel parts cells there, even inside quotes.
    for (const char* pair : {";=", ";+", ";-", ";@", ";\""})
      cell = replace_all(cell, pair, std::string("; ") + pair[1]);
    const bool needs_quotes = cell.find_first_of(",;\"") != std::string::npos || trim(cell) != cell;
    return raw(needs_quotes ? '"' + replace_all(cell, "\"", "\"\"") + '"' : cell);
  }

  CsvWriter& texts(const std::vector<std::string>& values) {
    for (const std::string& value : values) text(value);
    return *this;
  }

  CsvWriter& number(double value, bool is_known = true) {
    return raw(is_known && std::isfinite(value) ? format_decimal(value, 6) : "");
  }

  void end_row() { text_.replace(text_.size() - 1, 1, "\r\n"); }

  std::string take() { return std::move(text_); }

 private:
  static constexpr std::size_t kLongestCell = 2000;

  CsvWriter& raw(const std::string& cell) {
    text_.append(cell) += ',';
    return *this;
  }

  std::string text_{kUtf8Bom};
};

}  // namespace judge::report

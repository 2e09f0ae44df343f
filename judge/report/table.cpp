#include "report/table.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/environment.hpp"

namespace judge::report {
namespace {

/// wcwidth() would need a UTF-8 locale, which the user may not have.
std::size_t columns_of(char32_t code) {
  const auto in = [&](char32_t first, char32_t last) { return first <= code && code <= last; };
  if (in(0x300, 0x36f) || in(0x1160, 0x11ff) || in(0x200b, 0x200f)) return 0;
  const bool is_wide = in(0x1100, 0x115f) || in(0x2e80, 0xa4cf) || in(0xac00, 0xd7a3) ||
                       in(0xf900, 0xfaff) || in(0xff01, 0xff60) || in(0x1f300, 0x1faff) ||
                       in(0x20000, 0x3fffd);
  return is_wide ? 2 : 1;
}

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  while (const auto character = first_character(text)) {
    width += columns_of(character->code);
    text.remove_prefix(character->length);
  }
  return width;
}

}  // namespace

std::string Painter::operator()(Style style, std::string_view text) const {
  // In the order of the enumeration.
  constexpr std::array kCodes{"", "1", "2", "1;32", "1;31", "1;33"};
  if (!use_colour || style == Style::kPlain) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<std::size_t>(style)), text);
}

bool is_smart_terminal(int descriptor) {
  return isatty(descriptor) == 1 && environment_variable("TERM") != "dumb";
}

Painter painter_for(int descriptor) {
  return {is_smart_terminal(descriptor) && environment_variable("NO_COLOR").empty()};
}

std::string_view fit(std::string_view text, std::size_t columns) {
  std::size_t length = 0;
  while (const auto character = first_character(text.substr(length))) {
    if (columns_of(character->code) > columns) break;
    columns -= columns_of(character->code);
    length += character->length;
  }
  return text.substr(0, length);
}

std::string format_table(const std::vector<Row>& rows, std::string_view alignment,
                         std::string_view indent, const Painter& paint) {
  std::vector<std::size_t> widths(alignment.size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], width_of(row[i].text));
  }
  std::string text;
  for (const Row& row : rows) {
    text += indent;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - width_of(row[i].text), ' ');
      const std::string cell = row[i].text.empty() ? "" : paint(row[i].style, row[i].text);
      text += alignment[i] == 'r' ? padding + cell : cell + padding;
      text += "  ";
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace judge::report

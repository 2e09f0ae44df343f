#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace judge::statement::markup {

/// The width of a printed line, in the pixels of CSS.
inline constexpr double kLinePixels = 620;

/// A length as TeX or CSS writes it: 8cm, 300px, 300, 50%, 0.5\textwidth.
struct Length {
  double value = 0;
  bool is_relative = false;  // a share of the line; else pixels

  [[nodiscard]] double pixels(double line) const { return is_relative ? value * line : value; }
};

[[nodiscard]] std::optional<Length> read_length(std::string_view text);

/// The pairs in `width=8cm, scale = 2` or `src="a b.png" width=50%`.
[[nodiscard]] std::map<std::string, std::string> read_settings(std::string_view text);

/// What such settings make of an <img>: its `width`, or else its `height` or `data-scale`. `line`
/// is the width in pixels of the box that it is in, if that is narrower than the page.
[[nodiscard]] std::map<std::string, std::string> size_attributes(
    const std::map<std::string, std::string>& settings, std::optional<double> line = {});

/// From the header of a PNG or a JPEG. Nothing for other bytes.
[[nodiscard]] std::optional<double> pixel_width_of(std::string_view picture);

}  // namespace judge::statement::markup

#include "statement/picture_size.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/units.hpp"

namespace judge::statement::markup {

std::optional<Length> read_length(std::string_view text) {
  static const std::map<std::string_view, Length> kUnits{{"", {1}},
                                                         {"px", {1}},
                                                         {"pt", {96 / 72.27}},
                                                         {"bp", {96 / 72.0}},
                                                         {"mm", {96 / 25.4}},
                                                         {"cm", {96 / 2.54}},
                                                         {"in", {96}},
                                                         {"em", {15}},
                                                         {"ex", {7}},
                                                         {"\\textheight", {900}},
                                                         {"%", {0.01, true}},
                                                         {"\\textwidth", {1, true}},
                                                         {"\\linewidth", {1, true}},
                                                         {"\\columnwidth", {1, true}},
                                                         {"\\hsize", {1, true}}};
  text = trim(text);
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::optional<double> count = digits == 0 ? 1 : parse_decimal(text.substr(0, digits));
  const auto unit = kUnits.find(trim(text.substr(digits)));
  if (text.empty() || !count || *count <= 0 || unit == kUnits.end()) return std::nullopt;
  const bool is_relative = unit->second.is_relative;
  return Length{std::min(*count * unit->second.value, is_relative ? 1.0 : 4000.0), is_relative};
}

std::map<std::string, std::string> read_settings(std::string_view text) {
  std::map<std::string, std::string> settings;
  for (std::size_t sign = text.find('='); sign != std::string_view::npos; sign = text.find('=')) {
    const std::string_view before = trim(text.substr(0, sign));
    const std::string key = lower_case(before.substr(before.find_last_of(" ,\n\t") + 1));
    text = trim(text.substr(sign + 1));
    std::string ends = ",\n\t ";
    if (text.starts_with('"') || text.starts_with('\'')) {
      ends = text.substr(0, 1);
      text.remove_prefix(1);
    }
    std::size_t end = std::min(text.find_first_of(ends), text.size());
    // TeX lets a space come between a number and its unit.
    if (const std::size_t comma = std::min(text.find(','), text.size());
        ends.size() > 1 && read_length(text.substr(0, comma)))
      end = comma;
    settings.emplace(key, text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return settings;
}

std::map<std::string, std::string> size_attributes(
    const std::map<std::string, std::string>& settings, std::optional<double> line) {
  const auto length = [&](const char* key) {
    return settings.contains(key) ? read_length(settings.at(key)) : std::nullopt;
  };
  if (const auto width = length("width")) {
    if (width->is_relative && !line)
      return {{"width", format_decimal(100 * width->value, 0) + '%'}};
    return {{"width", format_decimal(width->pixels(line.value_or(kLinePixels)), 0)}};
  }
  if (const auto height = length("height"))
    return {{"height", format_decimal(height->pixels(line.value_or(kLinePixels)), 0)}};
  if (const auto scale = length("scale")) return {{"data-scale", format_decimal(scale->value, 3)}};
  return {};
}

std::optional<double> pixel_width_of(std::string_view picture) {
  const auto two_bytes = [&](std::size_t at) {
    return 256U * static_cast<unsigned char>(picture[at]) +
           static_cast<unsigned char>(picture[at + 1]);
  };
  if (picture.starts_with("\x89PNG") && picture.size() >= 20)
    return 65536.0 * two_bytes(16) + two_bytes(18);
  if (!picture.starts_with("\xff\xd8")) return std::nullopt;
  for (std::size_t at = 2; at + 9 <= picture.size(); at += 2 + two_bytes(at + 2)) {
    if (two_bytes(at) >= 0xffc0 && two_bytes(at) <= 0xffc2) return two_bytes(at + 7);
  }
  return std::nullopt;
}

}  // namespace judge::statement::markup

#include "base/units.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

struct Unit {
  std::string_view spellings;
  double factor;
};

constexpr std::array kTimeUnits{
    Unit{"s sec secs second seconds", 1e6},
    Unit{"ms msec millisecond milliseconds", 1e3},
    Unit{"m min mins minute minutes", 60e6},
    Unit{"h hour hours", 3600e6},
};

constexpr std::array kSizeUnits{
    Unit{"m mb mib megabyte megabytes mebibytes", kMiB},
    Unit{"b byte bytes", 1},
    Unit{"k kb kib kilobyte kilobytes kibibytes", kKiB},
    Unit{"g gb gib gigabyte gigabytes gibibytes", kGiB},
};

/// A number times its unit; with no unit, times the first of `units`.
std::optional<double> parse_quantity(std::string_view text, std::span<const Unit> units) {
  const std::string lower = lower_case(trim(text));
  const std::size_t unit_start = lower.find_last_not_of("abcdefghijklmnopqrstuvwxyz") + 1;
  const std::string spelling = lower.substr(unit_start);
  const auto number = parse_number(lower.substr(0, unit_start));
  if (!number) return std::nullopt;
  for (const Unit& unit : units) {
    if (spelling.empty() || is_one_of(spelling, unit.spellings)) return *number * unit.factor;
  }
  return std::nullopt;
}

}  // namespace

std::optional<double> parse_decimal(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return value;
}

std::optional<double> parse_number(std::string_view text) {
  double product = 1;
  for (const std::string& factor : split(replace_all(text, "_", ""), '*')) {
    const std::size_t caret = factor.find('^');
    const auto base = parse_decimal(factor.substr(0, caret));
    const auto exponent = caret == std::string::npos ? 1 : parse_decimal(factor.substr(caret + 1));
    if (!base || !exponent) return std::nullopt;
    product *= std::copysign(std::pow(std::abs(*base), *exponent), *base);
  }
  if (!std::isfinite(product)) return std::nullopt;
  return product;
}

std::int64_t parse_whole_number(std::string_view text, std::int64_t least, std::int64_t most) {
  std::int64_t value = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || rest != text.end() || value < least || value > most)
    throw InputError(
        fmt::format("{} is not a whole number from {} to {}", quote(text), least, most));
  return value;
}

Duration parse_duration(std::string_view text) {
  const auto microseconds = parse_quantity(text, kTimeUnits);
  if (!microseconds) {
    throw InputError(fmt::format("{} is not a time; write it like 2s or 500ms", quote(text)));
  }
  if (*microseconds < 1e3 || *microseconds > 24 * 3600e6) {
    throw InputError(fmt::format(
        "{} is out of range; a time is from 1 ms to 24 hours, and a bare number means seconds",
        quote(text)));
  }
  return Duration(std::llround(*microseconds));
}

Bytes parse_size(std::string_view text) {
  const auto bytes = parse_quantity(text, kSizeUnits);
  if (!bytes) {
    throw InputError(fmt::format("{} is not a size; write it like 256 MiB or 64 KiB", quote(text)));
  }
  if (*bytes < 1 || *bytes > 1024.0 * kGiB) {
    throw InputError(fmt::format(
        "{} is out of range; a size is from 1 byte to 1 TiB, and a bare number means MiB",
        quote(text)));
  }
  return std::llround(*bytes);
}

std::string format_decimal(double value, int decimals) {
  std::string text = fmt::format("{:.{}f}", value, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string format_duration(Duration duration) {
  const double milliseconds = std::chrono::duration<double, std::milli>(duration).count();
  if (milliseconds >= 999.5) return format_decimal(milliseconds / 1000, 2) + " s";
  return format_decimal(milliseconds, milliseconds < 10 ? 1 : 0) + " ms";
}

std::string format_size(Bytes size) {
  const auto bytes = static_cast<double>(size);
  if (size >= kGiB) return format_decimal(bytes / kGiB, 1) + " GiB";
  if (size >= kMiB) return format_decimal(bytes / kMiB, 1) + " MiB";
  if (size >= kKiB) return format_decimal(bytes / kKiB, 1) + " KiB";
  return count_of(size, "byte");
}

}  // namespace judge

#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace judge {

using Bytes = std::uint64_t;
using Duration = std::chrono::microseconds;

inline constexpr Bytes kKiB = 1024;
inline constexpr Bytes kMiB = 1024 * kKiB;
inline constexpr Bytes kGiB = 1024 * kMiB;

/// One number as C writes it, such as +2.5e3 or inf, with any space around it.
[[nodiscard]] std::optional<double> parse_decimal(std::string_view text);

/// A finite decimal number as people write it: 010, 2.5, 1e9, 10^5, 2*10^5, 1_000.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// Plain digits, from `least` to `most`. Throws InputError, which does not name the place.
[[nodiscard]] std::int64_t parse_whole_number(std::string_view text, std::int64_t least,
                                              std::int64_t most);

/// A time from 1 ms to 24 hours: 2s, 500 ms, 2 seconds; a bare number is seconds.
/// Throws InputError, which does not name the place.
[[nodiscard]] Duration parse_duration(std::string_view text);

/// A size from 1 byte to 1 TiB: 256 MiB, 128MB, 1g; a bare number is MiB, and MB means MiB.
/// Throws InputError, which does not name the place.
[[nodiscard]] Bytes parse_size(std::string_view text);

[[nodiscard]] std::string format_duration(Duration duration);
[[nodiscard]] std::string format_size(Bytes size);

/// With at most `decimals` decimals and no trailing zeros.
[[nodiscard]] std::string format_decimal(double value, int decimals);

}  // namespace judge

#pragma once

// Dates and times, as teachers and course sites write them.

#include <chrono>
#include <optional>
#include <string>

namespace judge::classroom {

using Instant = std::chrono::sys_time<std::chrono::minutes>;

/// What a clock shows: that of the process's time zone, unless the text gave an offset from UTC.
struct ClockTime {
  Instant reading;
  bool is_utc = false;
  bool has_time_of_day = true;     // else it is the day's last minute
  std::chrono::seconds seconds{};  // past the minute; a deadline goes by the minute alone

  [[nodiscard]] Instant instant() const;
  [[nodiscard]] std::chrono::sys_seconds exact_instant() const { return instant() + seconds; }
};

/// Reads "2026-03-01 23:59", perhaps with an offset, or "Sunday, 1 March 2026, 11:59 PM" in any
/// language. Nothing if there is room for doubt, as with 01/03/2026.
[[nodiscard]] std::optional<ClockTime> parse_clock_time(const std::string& text);

/// The same where other words may follow the time.
[[nodiscard]] std::optional<ClockTime> find_clock_time(const std::string& text);

/// Throws InputError, which does not name the place.
[[nodiscard]] ClockTime require_clock_time(const std::string& text);

/// "2026-03-01 23:59", in the process's time zone.
[[nodiscard]] std::string format_instant(Instant instant);

/// Returns the name. Throws InputError, which does not name the place, if it is not known.
std::string parse_time_zone(const std::string& name);

/// Like a locale it holds for the whole process, so set it before any thread starts.
void set_time_zone(const std::string& name);

/// The month, from 1, that one of the words names in a date with this year and day. Nothing if
/// languages disagree and no name of the weekday tells them apart.
[[nodiscard]] std::optional<unsigned> month_named_in(const std::string& text, int year,
                                                     unsigned day);

}  // namespace judge::classroom

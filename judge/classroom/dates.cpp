#include "classroom/dates.hpp"

#include <algorithm>
#include <cstdlib>
#include <ctime>

#include <fmt/chrono.h>
#include <fmt/core.h>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/names.hpp"
#include "language/pattern.hpp"

namespace judge::classroom {
namespace {

using std::chrono::hours;
using std::chrono::minutes;

constexpr std::size_t kLongestDate = 300;
// Folded, as Moodle's language packs and the system's locales have them.
constexpr auto kMorning = "am ص πμ öö öğledenönce дп 上午 午前 오전";
constexpr auto kAfternoon = "pm م μμ ös öğledensonra пп 下午 午後 오후";

int number_in(std::string_view digits) {
  return digits.empty() ? 0 : std::stoi(std::string(digits));
}

std::optional<std::chrono::year_month_day> read_day(const std::string& text) {
  static const language::Pattern kNumber(R"(\d{1,5})", "a date");
  std::vector<int> numbers;
  for (const std::string& digits : kNumber.find_all(text, "$&"))
    numbers.push_back(number_in(digits));
  const auto place =
      std::ranges::find_if(numbers, [](int each) { return each > 1900 && each < 2200; });
  if (place == numbers.end()) return std::nullopt;
  const int year = *place;
  const bool starts_with_year = place == numbers.begin();
  numbers.erase(place);
  if (numbers.empty() || numbers.size() > 2 || std::ranges::max(numbers) > 31) return std::nullopt;
  if (numbers.size() == 1) {
    numbers.push_back(static_cast<int>(month_named_in(text, year, numbers[0]).value_or(0)));
  } else if (starts_with_year || numbers[1] > 12) {
    std::swap(numbers[0], numbers[1]);
  } else if (numbers[0] <= 12 && numbers[0] != numbers[1] &&
             text.find_first_of("/-") != std::string::npos) {
    return std::nullopt;
  }
  const std::chrono::year_month_day day = std::chrono::year(year) / numbers[1] / numbers[0];
  return day.ok() ? std::optional(day) : std::nullopt;
}

/// Nothing if the words after the time may change what it means.
std::optional<int> hour_of_day(int hour, std::string_view before, std::string_view after,
                               bool allows_more_words) {
  const std::vector<std::string> head = words_of_name(before);
  const std::vector<std::string> tail = words_of_name(after);
  std::vector<std::string> marks{folded(after), head.empty() ? "" : head.back()};
  if (allows_more_words && !tail.empty()) marks.push_back(tail[0]);
  const auto is_marked = [&](const char* list) {
    return std::ranges::any_of(
        marks, [&](const std::string& mark) { return !mark.empty() && is_one_of(mark, list); });
  };
  if (hour > 23) return std::nullopt;
  if (is_marked(kAfternoon)) return hour % 12 + 12;
  if (is_marked(kMorning)) return hour == 12 ? 0 : hour;
  const bool is_plain = tail.empty() || is_one_of(folded(after), "h uhr etan") || allows_more_words;
  return is_plain ? std::optional(hour) : std::nullopt;
}

std::optional<ClockTime> read_clock_time(const std::string& text, bool allows_more_words) {
  static const language::Pattern kTime(
      R"((\d{1,2}):([0-5]\d)(?::(\d\d)(?:\.\d+)?)? ?(Z\b|UTC|GMT)?(?:([+-])(\d\d?):?(\d\d)?)?)",
      "a time");
  if (text.size() > kLongestDate) return std::nullopt;
  const auto matches = kTime.match_whole(text);
  const std::size_t start = matches.empty() ? text.size() : matches[0][0].data() - text.data();
  const auto day = read_day(text.substr(0, start));
  if (!day) return std::nullopt;
  const Instant midnight = std::chrono::sys_days(*day);
  if (matches.empty()) return ClockTime{midnight + hours(24) - minutes(1), false, false};
  const std::vector<std::string_view>& parts = matches[0];
  const auto hour = hour_of_day(number_in(parts[1]), text.substr(0, start),
                                text.substr(start + parts[0].size()), allows_more_words);
  if (!hour) return std::nullopt;
  const minutes offset = hours(number_in(parts[6])) + minutes(number_in(parts[7]));
  return ClockTime{.reading = midnight + hours(*hour) + minutes(number_in(parts[2])) -
                              (parts[5] == "-" ? -offset : offset),
                   .is_utc = !parts[4].empty() || !parts[5].empty(),
                   .seconds = std::chrono::seconds(std::min(number_in(parts[3]), 59))};
}

}  // namespace

Instant ClockTime::instant() const {
  if (is_utc) return reading;
  std::tm fields = fmt::gmtime(std::chrono::system_clock::to_time_t(reading));
  fields.tm_isdst = -1;
  return std::chrono::floor<minutes>(std::chrono::system_clock::from_time_t(std::mktime(&fields)));
}

std::optional<ClockTime> parse_clock_time(const std::string& text) {
  return read_clock_time(text, false);
}

std::optional<ClockTime> find_clock_time(const std::string& text) {
  return read_clock_time(text, true);
}

ClockTime require_clock_time(const std::string& text) {
  if (const auto time = parse_clock_time(text)) return *time;
  throw InputError(
      fmt::format("cannot tell which time {} is; write it like 2026-03-01 23:59", quote(text)));
}

std::string format_instant(Instant instant) {
  return fmt::format("{:%Y-%m-%d %H:%M}",
                     fmt::localtime(std::chrono::system_clock::to_time_t(instant)));
}

std::string parse_time_zone(const std::string& name) {
  const std::string given = environment_variable("TZDIR");
  const fs::path folder = given.empty() ? "/usr/share/zoneinfo" : given;
  std::error_code missing;
  // The C library takes any other name for UTC.
  if (name == "UTC" || (fs::is_regular_file(folder / name, missing) && !name.starts_with('/') &&
                        name.find('.') == std::string::npos &&
                        read_start(open_user_file(folder / name), 4) == "TZif"))
    return name;
  throw InputError(fmt::format("unknown time zone {}; {}", quote(name),
                               is_folder(folder) ? "write it like Europe/Paris or Asia/Seoul"
                                                 : "install the package tzdata"));
}

void set_time_zone(const std::string& name) {
  setenv("TZ", name.c_str(), 1);
  tzset();
}

}  // namespace judge::classroom

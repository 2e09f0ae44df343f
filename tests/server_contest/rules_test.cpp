#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/error.hpp"
#include "classroom/contest_rules.hpp"
#include "server/contest/plan.hpp"
#include "support/property.hpp"

namespace judge::test {
namespace {

classroom::ContestRules rules_in(const std::string& text) {
  return classroom::read_contest_rules(parse_yaml(text, "exam.yaml"));
}

std::string ends_of(const std::string& text) {
  const classroom::ContestRules rules = rules_in(text);
  const auto shown = [](std::optional<std::chrono::sys_seconds> time) {
    return time ? server::format_timestamp(server::timestamp_of(*time)) : "none";
  };
  return shown(rules.starts_at()) + ' ' + shown(rules.ends_at());
}

TEST(ContestRules, ReadTimesToTheSecond) {
  EXPECT_EQ(ends_of("start: 2026-03-01T09:00:07+09:00\nend: 2026-03-01 02:30:59Z"),
            "2026-03-01T00:00:07.000Z 2026-03-01T02:30:59.000Z");
  EXPECT_EQ(ends_of("start: 2026-03-01 09:00Z\nduration: 3 days"),
            "2026-03-01T09:00:00.000Z 2026-03-04T09:00:00.000Z");
  EXPECT_EQ(ends_of("duration: 5:00:00"), "none none");
}

TEST(ContestRules, CountADayWithoutATimeWhole) {
  const classroom::ContestRules rules = rules_in("start: 2026-01-10\nend: 2026-01-10");
  EXPECT_EQ(rules.ends_at().value_or(std::chrono::sys_seconds()) -
                rules.starts_at().value_or(std::chrono::sys_seconds()),
            std::chrono::hours(24));
}

TEST(ContestRules, ReadASpanHoweverItIsWritten) {
  check_property([] {
    const int hours = any_number(0, 400);
    const int minutes = any_number(10, 59);
    for (const std::string& text :
         {fmt::format("{}h{}m", hours, minutes), fmt::format("{} Hours {} min", hours, minutes),
          fmt::format("{}:{}", hours, minutes), fmt::format("{}:{}:00", hours, minutes),
          fmt::format("{} minutes", 60 * hours + minutes)})
      RC_ASSERT(classroom::parse_time_span(text).count() == 3600 * hours + 60 * minutes);
  });
  EXPECT_EQ(rules_in("duration: 1.5h").duration, std::chrono::minutes(90));
  EXPECT_EQ(rules_in("penalty: 5").penalty, std::chrono::minutes(5));
  EXPECT_EQ(rules_in("penalty: 1h").penalty, std::chrono::minutes(60));
}

TEST(ContestRules, HiddenResultsHideTheScoreboardUnlessItIsAskedFor) {
  EXPECT_FALSE(rules_in("scoring: ioi").hides_scoreboard);
  EXPECT_TRUE(rules_in("results: hidden").hides_scoreboard);
  EXPECT_FALSE(rules_in("results: hidden\nscoreboard: shown").hides_scoreboard);
}

TEST(ContestRules, NameThePlaceOfAMistake) {
  for (const auto& mistake : std::vector<std::pair<std::string, std::string>>{
           {"start: 2026-03-01 10:00\nend: 2026-03-01 10:00", "2:6: the end must come after"},
           {"end: 2026-03-01 10:00\nduration: 1h", "2:11: give either"},
           {"duration: 0", "1:11: the duration must be more"},
           {"duration: 120", "write it with a unit"},
           {"duration: -1h", "write it with a unit"},
           {"duration: 2 months", "write it with a unit"},
           {"duration: 99999999999999999999999h", "over 366 days"},
           {"duration: 1h\nfreeze: 61m", "2:9: the freeze is longer"},
           {"penalty: 90s", "whole minutes"},
           {"scoring: ioi\npenalty: 20", "2:10: only"},
           {"results: hiden", "\"hidden\""},
           {"extra_time: {ann: lots}", "1:19: cannot tell how long"}}) {
    EXPECT_THAT([&] { rules_in(mistake.first); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(mistake.second)));
  }
}

TEST(ContestRules, AnyNameGivesAnIdOfTheContestApi) {
  EXPECT_EQ(server::as_identifier("two-sum_2.b"), "two-sum_2.b");
  check_property([] {
    const std::string name = any_text_of("ab1 .-_/\xea\xb9\x80");
    const std::string id = server::as_identifier(name);
    RC_ASSERT(testing::Value(
        id, testing::MatchesRegex("[A-Za-z0-9_]([A-Za-z0-9_.-]{0,34}[A-Za-z0-9_-])?")));
    RC_ASSERT(id != server::as_identifier(name + ' '));
  });
}

}  // namespace
}  // namespace judge::test

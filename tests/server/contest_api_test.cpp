// The ICPC's Contest API, version 2023-06.

#include "base/base64.hpp"
#include "server/contest_fixture.hpp"
#include "server/storage/database.hpp"

namespace judge::test {
namespace {

class ContestApi : public InContest {
 protected:
  Json object(const std::string& path) { return server.get("/api/contests/exam" + path).json(); }

  Answer thaw_at(const std::string& time) {
    return as("teacher").send({"PATCH",
                               "/api/contests/exam",
                               {},
                               Json{{"id", "exam"}, {"scoreboard_thaw_time", time}}.dump()});
  }

  RawSocket open_feed(const std::string& name) {
    RawSocket feed(server.port());
    feed.send("GET /api/contests/exam/event-feed HTTP/1.0\r\nAuthorization: Basic " +
              to_base64(name + ':' + tokens[name]) + "\r\n\r\n");
    return feed;
  }

  /// What a reader has after those events, by type and id. Nothing may be named before it is there.
  static Json replay(const std::string& stream) {
    const std::map<std::string, std::string> references{{"team_id", "teams"},
                                                        {"problem_id", "problems"},
                                                        {"language_id", "languages"},
                                                        {"submission_id", "submissions"},
                                                        {"judgement_type_id", "judgement-types"}};
    Json known;
    for (const std::string& line : split(stream, '\n')) {
      if (!line.starts_with('{')) continue;
      const Json event = Json::parse(line);
      EXPECT_EQ(known["state"][""]["end_of_updates"], nullptr)
          << "an event came after the last: " << line;
      const std::string id = event["id"].is_null() ? "" : event["id"].get<std::string>();
      Json& objects = known[event["type"].get<std::string>()];
      objects[id] = event["data"];
      if (event["data"].is_null()) objects.erase(id);
      for (const auto& [key, type] : references) {
        if (!event["data"].contains(key) || event["data"][key].is_null()) continue;
        EXPECT_TRUE(known[type].contains(event["data"][key])) << line;
      }
    }
    return known;
  }

  void expect_same_as_routes(Json known) {
    EXPECT_EQ(known["contest"][""], object(""));
    EXPECT_EQ(known["state"][""], object("/state"));
    for (const std::string type : {"judgement-types", "languages", "problems", "teams",
                                   "submissions", "judgements", "clarifications", "awards"}) {
      const Json list = object('/' + type);
      EXPECT_EQ(known[type].size(), list.size()) << type;
      for (const Json& each : list) EXPECT_EQ(known[type][each["id"].get<std::string>()], each);
    }
  }
};

TEST_F(ContestApi, DescribesAPassFailContest) {
  start_contest(-kHour, kHour + 90, "name: Finals\nscoring: icpc\nfreeze: 10m");
  const std::string crash = hand_in("ann", "exit 1");
  hand_in("ann", kRight);
  hand_in("teacher", kRight);
  EXPECT_EQ(server.get("/api").json()["version"], "2023-06");
  EXPECT_EQ(server.get("/api/contests").json(),
            Json::array({{{"id", "exam"},
                          {"name", "Finals"},
                          {"formal_name", "Finals"},
                          {"start_time", server::format_timestamp(1000 * (origin - kHour))},
                          {"duration", "2:01:30.000"},
                          {"scoreboard_freeze_duration", "0:10:00.000"},
                          {"scoreboard_type", "pass-fail"},
                          {"penalty_time", 20}}}));
  EXPECT_EQ(object("/problems/twice"), (Json{{"id", "twice"},
                                             {"label", "A"},
                                             {"name", "Twice"},
                                             {"ordinal", 0},
                                             {"test_data_count", 3},
                                             {"time_limit", 20}}));
  EXPECT_EQ(object("/teams/bob"), (Json{{"id", "bob"}, {"name", "bob"}, {"label", "bob"}}));
  EXPECT_EQ(object("/judgement-types/CE")["penalty"], false);
  EXPECT_EQ(object("/languages/bash")["extensions"][0].get<std::string>().find('.'),
            std::string::npos);
  EXPECT_THAT(column(object("/judgements"), "judgement_type_id"), ElementsAre("RTE", "AC"));
  EXPECT_EQ(object("/submissions?team_id=ann").size(), 2);
  EXPECT_EQ(object("/submissions?team_id=bob").size(), 0);
  const Json submission = object("/submissions/" + crash);
  EXPECT_THAT(submission["contest_time"].get<std::string>(),
              testing::MatchesRegex(R"(1:0[0-9]:[0-5][0-9]\.[0-9]{3})"));
  EXPECT_THAT(server.get("/api/" + submission["files"][0]["href"].get<std::string>()).body,
              AllOf(testing::StartsWith("PK"), HasSubstr("a.sh")));
  EXPECT_EQ(object("/awards/first-to-solve-twice")["team_ids"], Json::array({"ann"}));

  const Json rows = object("/scoreboard")["rows"];
  const int minute = rows[0]["score"]["time"];
  EXPECT_EQ(rows[0]["score"],
            (Json{{"num_solved", 1}, {"total_time", minute + 20}, {"time", minute}}));
  EXPECT_EQ(rows[0]["problems"][0], (Json{{"problem_id", "twice"},
                                          {"num_judged", 2},
                                          {"num_pending", 0},
                                          {"solved", true},
                                          {"time", minute}}));
  EXPECT_EQ(rows[1]["score"], (Json{{"num_solved", 0}, {"total_time", 0}}));

  const Json access = object("/access");
  for (const Json& endpoint : access["endpoints"]) {
    const std::string type = endpoint["type"];
    if (type == "event-feed") continue;
    const Json answer = object(type == "contest" ? "" : '/' + type);
    for (const Json& each : answer.is_array() ? answer : Json::array({answer})) {
      for (const auto& field : each.items())
        EXPECT_THAT(endpoint["properties"].get<Words>(), testing::Contains(field.key())) << type;
    }
  }
}

TEST_F(ContestApi, DescribesAContestWithScoresAndTakesClarifications) {
  start_contest(-kHour, kHour, "scoring: ioi");
  hand_in("ann", kWrongOnLarge);
  EXPECT_EQ(object("")["scoreboard_type"], "score");
  EXPECT_FALSE(object("").contains("penalty_time"));
  EXPECT_EQ(object("/problems/twice")["max_score"], 100);
  EXPECT_EQ(object("/judgements")[0]["score"], 40);
  const Json row = object("/scoreboard")["rows"][0];
  EXPECT_EQ(row["score"]["score"], 40);
  EXPECT_EQ(row["problems"][1],
            (Json{{"problem_id", "once"}, {"num_judged", 0}, {"num_pending", 0}, {"score", 0}}));

  const std::string path = "/api/contests/exam/clarifications";
  const Json question = as("ann").post(path, {{"text", "Why?"}, {"problem_id", "once"}}).json();
  EXPECT_EQ(question["from_team_id"], "ann");
  EXPECT_EQ(as("bob").post(path, {{"text", "Me?"}, {"from_team_id", "ann"}}).status, 403);
  EXPECT_EQ(
      as("teacher")
          .post(path, {{"text", "So"}, {"reply_to_id", question["id"]}, {"to_team_id", "ann"}})
          .status,
      201);
  EXPECT_EQ(as("bob").get(path).json().size(), 0);
  EXPECT_EQ(as("ann").get(path).json().size(), 2);
  EXPECT_EQ(as("ann").post(path, {{"txt", ""}}).json()["code"], 400);
  EXPECT_EQ(server.get("/api/contests/other").json()["code"], 404);
  EXPECT_EQ(server.get("/api/contests/exam/event-feed?since_token=1").status, 400);
  server.token = "";
  EXPECT_THAT(server.get("/api/contests").headers.at("www-authenticate"), HasSubstr("Basic"));
}

TEST_F(ContestApi, TheBestAcceptedJudgementHasTheScoreThatTheScoreboardShows) {
  start_contest(-kHour, kHour, "scoring: ioi");
  for (const char* script : {"exit 1", kWrongOnLarge, kWrongOnSmall, kWrongOnLarge})
    hand_in("ann", script);
  hand_in("bob", kWrongOnSmall);
  const auto judgements = [&] {
    Words all;
    for (const Json& each : object("/judgements"))
      all.push_back(each["judgement_type_id"].get<std::string>() + ' ' + each["score"].dump());
    return all;
  };
  EXPECT_THAT(judgements(), ElementsAre("RTE 0", "AC 40", "AC 100", "AC 40", "AC 60"));
  EXPECT_EQ(object("/scoreboard")["rows"][0]["score"]["score"], 100);
  move_contest(-kHour, kHour, "scoring: points");
  EXPECT_THAT(judgements(), ElementsAre("RTE 0", "AC 40", "AC 60", "AC 40", "AC 60"));
}

TEST_F(ContestApi, TheDurationIncludesExtraTimeAndTheFreezeStaysWhereItIs) {
  start_contest(-kHour, kHour, "freeze: 10m\nextra_time: {bob: 30m}");
  as("teacher");
  EXPECT_EQ(object("")["duration"], "2:30:00.000");
  EXPECT_EQ(object("")["scoreboard_freeze_duration"], "0:40:00.000");
}

TEST_F(ContestApi, AFeedFollowsTheRoutesThroughTheFreezeToTheLastEvent) {
  start_contest(-kHour, kHour, "freeze: 90m");
  RawSocket of_bob = open_feed("bob");
  RawSocket of_teacher = open_feed("teacher");
  hand_in("ann", kRight);
  as("teacher");
  EXPECT_THAT(of_teacher.read_until("\"team_ids\":[\"ann\"]"), HasSubstr("application/x-ndjson"));
  EXPECT_EQ(thaw_at("2020-01-01T00:00:00Z").status, 403);

  write_contest(-kHour, next_second(), "freeze: 30m");
  EXPECT_THAT(of_bob.read_until("\"finalized\":\"2"),
              AllOf(HasSubstr("\"submissions\""), Not(HasSubstr("\"judgements\""))));
  EXPECT_EQ(thaw_at("2099-01-01T00:00:00+01").status, 204);
  EXPECT_EQ(as("bob").get("/api/contests/exam/judgements").json().size(), 0);
  EXPECT_EQ(thaw_at("2020-01-01T00:00:00Z").status, 200);
  expect_same_as_routes(replay(of_teacher.read_until()));
  as("bob");
  const Json known = replay(of_bob.read_until());
  EXPECT_EQ(known["judgements"].size(), 1);
  EXPECT_NE(known["state"][""]["end_of_updates"], nullptr);
  expect_same_as_routes(known);
  expect_same_as_routes(replay(server.get("/api/contests/exam/event-feed").body));
}

TEST_F(ContestApi, AFeedDeletesWhatIsRemovedAndEndsWithItsToken) {
  start_contest(-kHour, kHour);
  const std::string id = hand_in("ann", kRight);
  RawSocket feed = open_feed("bob");
  feed.read_until("\"judgements\"");
  server::SqlConnection database(server.line.files / "data/judge.db");
  database.run("DELETE FROM submissions");
  feed.read_until(fmt::format(R"({{"type":"submissions","id":"{}","data":null}})", id));
  EXPECT_THAT(board_of("bob"), ElementsAre("ann 1 0 0 0", "bob 1 0 0 0"));
  server.line.run({"token", "revoke", "bob", "--data", "data"});
  EXPECT_TRUE(replay(feed.read_until())["judgements"].empty());
}

}  // namespace
}  // namespace judge::test

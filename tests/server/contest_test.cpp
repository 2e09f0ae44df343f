#include "classroom/contest_rules.hpp"
#include "language/pattern.hpp"
#include "server/contest_fixture.hpp"

namespace judge::test {
namespace {

class Contests : public InContest {
 protected:
  /// All that the routes tell that caller without being given an id, but for the clock.
  std::string all_seen_by(const std::string& name) {
    std::string all;
    for (const char* path :
         {"/v1/problems", "/v1/submissions", "/v1/contest", "/v1/contest/scoreboard",
          "/v1/contest/scoreboard?view=public", "/v1/contest/clarifications",
          "/v1/contest/reports/gradebook.json", "/v1/rejudgings", "/metrics", "/health",
          "/submissions", "/workers", "/api/contests"})
      all += as(name).get(path).body;
    for (const char* path :
         {"", "/state", "/access", "/problems", "/teams", "/submissions", "/judgements",
          "/clarifications", "/awards", "/scoreboard", "/event-feed?stream=false"})
      all += as(name).get(std::string("/api/contests/exam") + path).body;
    static const language::Pattern kClock(
        R"x("(now|\w*time|\w+_at|start|\w*end|started|frozen|\w*duration)":"[^"]*"|[0-9a-f]{8}-[-0-9a-f]{27})x",
        "a clock");
    for (const std::string& found : kClock.find_all(all, "$&")) all = replace_all(all, found, "");
    return all;
  }

  Answer ask(const std::string& name, const Json& body) {
    return as(name).post("/v1/contest/clarifications", body);
  }

  Words clarifications_of(const std::string& name) {
    return column(as(name).get("/v1/contest/clarifications").json()["clarifications"], "text");
  }

  Answer give_time(const std::string& name, const Json& seconds) {
    return as("teacher").send(
        {"PUT", "/v1/contest/extra-time/" + name, {}, Json{{"seconds", seconds}}.dump()});
  }
};

TEST_F(Contests, ShowNothingOfAProblemBeforeTheStart) {
  start_contest(-kHour, kHour);
  const std::string rehearsal = hand_in("ann", kRight);
  const std::string run = as("ann").post("/v1/runs?wait=true", form_for(kRight)).json()["id"];
  server.line.files.write("problems/practice.yaml", "tests: [{input: 1, answer: 1}]");
  move_contest(kHour, 2 * kHour);
  ask("teacher", {{"text", "Twice is hard"}, {"problem", "twice"}});

  EXPECT_THAT(lower_case(all_seen_by("ann")),
              AllOf(Not(HasSubstr("twice")), Not(HasSubstr("once")), HasSubstr("practice")));
  for (const std::string& path :
       Words{"/v1/problems/twice", "/v1/problems/once/files/statement.pdf",
             "/v1/submissions/" + rehearsal, "/v1/submissions/" + rehearsal + "/events",
             "/v1/runs/" + run, "/api/contests/exam/problems/twice"})
    EXPECT_EQ(as("ann").get(path).status, 404) << path;
  for (const char* path : {"/v1/submissions", "/v1/runs"})
    EXPECT_EQ(refusal(as("ann").post(path, form_for(kRight))), "404 no-such-problem");
  EXPECT_EQ(refusal(ask("ann", {{"text", "?"}, {"problem", "twice"}})), "404 no-such-problem");
  EXPECT_EQ(as("ann").get("/v1/contest").json()["phase"], "before");
  EXPECT_EQ(outcome_of(hand_in("teacher", kRight)), "AC 100");
  EXPECT_THAT(board_of("teacher"), ElementsAre("ann 1 0 0 0", "bob 1 0 0 0"));

  // The file is taken in while the server runs, and a mistake in it changes nothing.
  write_contest(-60, kHour, "scoring: icpcc");
  server.daemon().await_log("the contest goes on as it was: exam.yaml:4");
  EXPECT_EQ(as("ann").get("/v1/problems/twice").status, 404);
  write_contest(-60, kHour, "");
  EXPECT_TRUE(eventually([&] { return as("ann").get("/v1/problems/twice").status == 200; }));
  EXPECT_THAT(clarifications_of("ann"), ElementsAre("Twice is hard"));
}

TEST_F(Contests, HideTheCopiesOfAProblemAndNewOnesBesideItBeforeTheStart) {
  server.line.files.write_all(
      "problems", {{"old.yaml", replace_all(kTwiceProblem, "name: Twice", "name: Draft")},
                   {"practice.yaml", "tests: [{input: 1, answer: 1}]"}});
  start_contest(kHour, 2 * kHour);
  EXPECT_EQ(as("teacher").send({"PUT", "/v1/problems/sent", {}, kTwiceProblem}).status, 201);
  fs::rename(server.line.files / "problems/once", server.line.files / "problems/moved");
  server.line.files.write("problems/third.yaml", "tests: [{input: 5, answer: 5}]");
  for (const char* line : {"old is hidden until the contest starts, since it has the title, "
                           "statement or samples of twice",
                           "moved is hidden", "third is hidden"})
    server.daemon().await_log(line);
  const auto listed = [&] {
    return column(as("ann").get("/v1/problems").json()["problems"], "id");
  };
  EXPECT_THAT(listed(), ElementsAre("practice"));
  write_contest(-60, kHour, "");
  EXPECT_TRUE(eventually([&] { return listed().size() == 7; }));
}

TEST_F(Contests, CanBeExtendedWhileAProblemIsBroken) {
  start_contest(-kHour, -60);
  server.line.files.write("problems/once/judge.yaml", "tests: [");
  write_contest(-kHour, kHour, "");
  server.daemon().await_log("once stays as it was: exam.yaml:3");
  EXPECT_EQ(outcome_of(hand_in("ann", "cat", "once")), "AC 100");
}

TEST_F(Contests, CountNothingAfterAContestantsOwnEnd) {
  start_contest(-kHour, kHour, "extra_time: {bob: 1h}");
  const server::http::ClientRequest in_time{"POST",
                                            "/v1/submissions?wait=true",
                                            {{"Idempotency-Key", "k"}},
                                            form_for(kWrongOnLarge).dump()};
  EXPECT_EQ(as("ann").send(in_time).status, 201);
  const int end = next_second();
  move_contest(-kHour, end, "extra_time: {bob: 1h}");
  EXPECT_EQ(refusal(as("ann").post("/v1/submissions", form_for(kRight))), "403 contest-over");
  EXPECT_EQ(as("ann").send(in_time).status, 200);
  EXPECT_EQ(as("ann").get("/v1/contest").json()["phase"], "over");
  EXPECT_EQ(as("bob").get("/v1/contest").json()["phase"], "running");
  hand_in("bob", kRight);
  EXPECT_THAT(board_of("ann"), ElementsAre("bob 1 1 0 100", "ann 2 0 0 40"));
  EXPECT_EQ(refusal(as("teacher").post("/v1/contest/thaw", {})), "409 contest-not-over");

  EXPECT_EQ(give_time("ann", kHour).json()["extra_seconds"], kHour);
  hand_in("ann", kWrongOnSmall);
  give_time("bob", 0);
  EXPECT_THAT(board_of("ann"), ElementsAre("ann 1 0 0 60", "bob 2 0 0 0"));
  EXPECT_THAT(as("teacher").get("/v1/contest/reports/gradebook.json").body,
              HasSubstr("left out 1 submission that came after the end"));
}

TEST_F(Contests, GoByWhenTheLastByteCame) {
  start_contest(-kHour, kHour);
  server.stop(SIGTERM);
  server.start({"--contest", "exam.yaml", "--client-wait", "120s"});
  const std::string body = form_for(kRight).dump();
  RawSocket slow(server.port());
  slow.send(fmt::format(
      "POST /v1/submissions HTTP/1.0\r\nAuthorization: Bearer {}\r\nContent-Length: {}\r\n\r\n",
      tokens["ann"], body.size()));
  write_contest(-kHour, next_second(), "");
  EXPECT_TRUE(eventually([&] { return as("ann").get("/v1/contest").json()["phase"] == "over"; }));
  slow.send(body);
  EXPECT_THAT(slow.read_until(), HasSubstr("contest-over"));
}

TEST_F(Contests, RankByEachOfTheScorings) {
  start_contest(-kHour - 1, kHour, "scoring: icpc");
  hand_in("ann", kWrongOnLarge);
  hand_in("ann", kWrongOnSmall);
  hand_in("bob", "if");
  hand_in("bob", "echo 0", "once");
  const Json solved = server.await(hand_in("bob", "cat", "once"));
  const int start = static_cast<int>(classroom::require_clock_time(solved["created_at"])
                                         .exact_instant()
                                         .time_since_epoch()
                                         .count() -
                                     origin) -
                    kHour;
  move_contest(start, kHour, "scoring: icpc\npenalty: 7");
  EXPECT_THAT(board_of("ann"), ElementsAre("bob 1 1 67 100", "ann 2 0 0 60"));
  move_contest(start, kHour, "scoring: ioi");
  EXPECT_THAT(board_of("ann"), ElementsAre("ann 1 1 0 100", "bob 1 1 0 100"));
  EXPECT_THAT(as("teacher").get("/v1/contest/reports/gradebook.csv").body,
              HasSubstr("ann,,graded,WA,60,200,0,100,"));
  move_contest(start, kHour);
  EXPECT_THAT(board_of("ann"), ElementsAre("bob 1 1 0 100", "ann 2 0 0 60"));
}

TEST_F(Contests, NoRouteTellsWhatHappenedInTheFreeze) {
  start_contest(-kHour, kHour, "freeze: 90m\nscoring: icpc");
  // The same submission gets two verdicts, on two revisions, and bob must see no difference.
  const std::string id = hand_in("ann", kRight);
  const std::string with_solution = all_seen_by("bob");
  EXPECT_THAT(with_solution, HasSubstr(R"("num_pending":1)"));
  EXPECT_THAT(board_of("teacher")[0], testing::StartsWith("ann 1 1 "));
  EXPECT_THAT(board_of("teacher", "?view=public"), ElementsAre("ann 1 0 0 0", "bob 1 0 0 0"));
  EXPECT_EQ(as("ann").get("/v1/contest").json()["problems"][0]["solved"], true);
  EXPECT_EQ(as("ann").get("/api/contests/exam/judgements").json().size(), 1);
  for (const std::string& path : Words{"/v1/submissions/" + id, "/v1/submissions/" + id + "/events",
                                       "/submissions/" + id, "/api/contests/exam/judgements/" + id,
                                       "/api/contests/exam/submissions/" + id + "/files"})
    EXPECT_EQ(as("bob").get(path).status, 404) << path;

  const std::string revision = as("bob").get("/v1/problems/twice").json()["revision"];
  server.line.files.write("problems/twice/judge.yaml",
                          replace_all(kTwiceProblem, "answer: 6", "answer: 5"));
  server.daemon().await_log("new revision of twice");
  const std::string other_revision = as("bob").get("/v1/problems/twice").json()["revision"];
  as("teacher").post("/v1/problems/twice/rejudge", {});
  EXPECT_EQ(outcome_of(id), "WA 60");
  EXPECT_EQ(replace_all(all_seen_by("bob"), other_revision, revision), with_solution);
}

TEST_F(Contests, AThawHoldsUntilSomebodyGetsMoreTime) {
  start_contest(-kHour, kHour, "freeze: 90m");
  hand_in("ann", kRight);
  const int end = next_second();
  move_contest(-kHour, end, "freeze: 30m");
  EXPECT_THAT(board_of("bob"), ElementsAre("ann 1 0 0 0", "bob 1 0 0 0"));
  EXPECT_EQ(as("bob").post("/v1/contest/thaw", {}).status, 403);
  EXPECT_EQ(as("teacher").post("/v1/contest/thaw", {}).json()["is_frozen"], false);
  move_contest(-kHour, end, "freeze: 30m");
  EXPECT_THAT(board_of("bob"), ElementsAre("ann 1 1 0 100", "bob 2 0 0 0"));
  give_time("bob", kHour);
  EXPECT_THAT(board_of("bob"), ElementsAre("ann 1 0 0 0", "bob 1 0 0 0"));
}

TEST_F(Contests, AFreezeThatHasBegunOutlastsAnExtension) {
  start_contest(-kHour, 300, "freeze: 10m");
  hand_in("ann", kRight);
  write_contest(-kHour, kHour, "freeze: 10m");
  server.daemon().await_log("the scoreboard stays frozen");
  EXPECT_THAT(board_of("bob"), ElementsAre("ann 1 0 0 0", "bob 1 0 0 0"));
  move_contest(kHour, 2 * kHour, "freeze: 10m");
  move_contest(-kHour, 2 * kHour, "freeze: 10m");
  EXPECT_THAT(board_of("bob"), ElementsAre("ann 1 0 0 0", "bob 1 0 0 0"));
  move_contest(-kHour, 2 * kHour, "freeze: 5m");
  EXPECT_THAT(board_of("bob"), ElementsAre("ann 1 1 0 100", "bob 2 0 0 0"));
}

TEST_F(Contests, ResultsStayHiddenWhenTheExamIsNoLongerServed) {
  start_contest(-kHour, kHour, "results: hidden");
  const std::string in_exam = hand_in("ann", kRight);
  const int end = next_second();
  move_contest(-kHour, end, "results: hidden");
  server.stop(SIGTERM);
  server.start();
  EXPECT_THAT(server.daemon().log(), HasSubstr("the results of exam of "));
  const auto verdict_of = [&](const std::string& id) { return as("ann").await(id)["verdict"]; };
  EXPECT_EQ(verdict_of(in_exam), nullptr);
  EXPECT_EQ(verdict_of(hand_in("ann", kRight)), "AC");
  move_contest(end, kHour);
  EXPECT_EQ(verdict_of(in_exam), nullptr);
  move_contest(-kHour, end, "results: hidden");
  as("teacher").post("/v1/contest/thaw", {});
  server.stop(SIGTERM);
  server.start();
  EXPECT_EQ(verdict_of(in_exam), "AC");
}

TEST_F(Contests, AnExamThatIsNotServedHidesNothingNewAndARenamedOneCanBeThawed) {
  start_contest(-kHour, kHour, "results: hidden");
  const std::string in_exam = hand_in("ann", kRight);
  const auto restart = [&](const Words& options) {
    server.stop(SIGTERM);
    server.start(options);
  };
  restart({});
  EXPECT_EQ(outcome_of(hand_in("ann", kRight)), "AC 100");
  write_contest(-kHour, next_second(), "results: hidden");
  fs::rename(server.line.files / "exam.yaml", server.line.files / "midterm.yaml");
  restart({"--contest", "midterm.yaml"});
  as("teacher").post("/v1/contest/thaw", {});
  restart({});
  EXPECT_EQ(as("ann").await(in_exam)["verdict"], "AC");
}

TEST_F(Contests, AnExamTellsOnlyOfCompilingAndOfTheSamplesUntilTheThaw) {
  // A hidden group decides whether the score needs the sample.
  server.line.files.write("problems/twice/judge.yaml", R"(groups:
  - {name: small, points: 40, tests: [{input: 3, answer: 6}]}
  - {name: samples, sample: true, needs: [small], tests: [{input: 1, answer: 2}]}
  - {name: large, points: 60, tests: [{input: 1212121212121, answer: 2424242424242}]}
)");
  start_contest(-kHour, kHour, "results: hidden");
  const auto told_of = [&](const std::string& script) {
    const std::string id = as("ann").submit("twice", "a.sh", script);
    Json told = Json::array();
    for (auto [name, data] : events_in(server.get("/v1/submissions/" + id + "/events").body)) {
      if (name == "test") told.push_back({data["name"], data["verdict"]});
      if (name != "result") continue;
      EXPECT_EQ(data, server.await(id));
      for (const char* key : {"id", "created_at", "finished_at"}) data.erase(key);
      for (Json& test : data["result"]["submissions"][0]["tests"])
        test = {test["name"], test["output"]};
      told.push_back(data);
    }
    return told;
  };
  const Json of_right = told_of(kRight);
  EXPECT_EQ(of_right[0], Json::array({"samples/01", "AC"}));
  EXPECT_EQ(of_right[1]["is_withheld"], true);
  EXPECT_EQ(of_right[1]["verdict"], nullptr);
  EXPECT_EQ(told_of(kWrongOnSmall), of_right);
  EXPECT_EQ(told_of(kWrongOnLarge), of_right);
  EXPECT_THAT(told_of("echo 5").dump(), HasSubstr("expected 2, got 5"));
  EXPECT_EQ(told_of("if")[0]["verdict"], "CE");
  hand_in("bob", kRight);
  EXPECT_THAT(all_seen_by("ann"),
              AllOf(Not(HasSubstr("bob")), Not(HasSubstr("judgement_type_id\":")),
                    Not(HasSubstr("\"WA\",\"score")), Not(HasSubstr("\"score\":100")),
                    Not(HasSubstr("results_total"))));
  EXPECT_EQ(refusal(as("ann").get("/v1/contest/scoreboard")), "403 scoreboard-hidden");
  EXPECT_THAT(board_of("teacher"), ElementsAre("ann 1 1 0 100", "bob 1 1 0 100"));

  move_contest(-kHour, next_second(), "results: hidden");
  EXPECT_EQ(as("bob").get("/v1/submissions").json()["submissions"][0]["verdict"], nullptr);
  as("teacher").post("/v1/contest/thaw", {});
  EXPECT_EQ(as("bob").get("/v1/submissions").json()["submissions"][0]["verdict"], "AC");
  EXPECT_EQ(as("bob").get("/v1/contest/scoreboard").status, 403);
}

TEST_F(Contests, AQuestionIsPrivateUnlessItIsAnsweredToAll) {
  start_contest(-kHour, kHour);
  const Json question = ask("ann", {{"text", "Is n <b>odd</b>?\x1b"}, {"problem", "twice"}}).json();
  EXPECT_EQ(question["text"], "Is n <b>odd</b>?\\x1b");
  EXPECT_EQ(as("teacher").get("/v1/contest").json()["unanswered"], 1);
  EXPECT_EQ(refusal(ask("bob", {{"text", "Me too"}, {"reply_to", question["id"]}})),
            "404 no-such-clarification");
  EXPECT_EQ(ask("bob", {{"text", "It is 42"}, {"to", "ann"}}).status, 403);
  EXPECT_EQ(ask("teacher", {{"text", "Read it"}, {"reply_to", question["id"]}}).json()["to"],
            "ann");
  ask("teacher", {{"text", "Sit down"}, {"to", "bob"}});
  ask("teacher", {{"text", "n may be odd"}, {"reply_to", question["id"]}, {"to_all", true}});
  move_contest(-kHour, kHour);
  EXPECT_THAT(clarifications_of("ann"), ElementsAre(HasSubstr("Is n"), "Read it", "n may be odd"));
  EXPECT_THAT(clarifications_of("bob"), ElementsAre("Sit down", "n may be odd"));
  EXPECT_EQ(as("bob").get("/v1/contest/clarifications").json()["clarifications"][1]["reply_to"],
            nullptr);
  EXPECT_THAT(all_seen_by("bob"), AllOf(Not(HasSubstr("Is n")), Not(HasSubstr("Read it"))));
  EXPECT_EQ(as("teacher").get("/v1/contest").json()["unanswered"], 0);
}

TEST_F(Contests, OneContestantCannotFillTheQueue) {
  start_contest(-kHour, kHour);
  const Json batch{{"submissions", Json(20, {{"language_id", 46}, {"source_code", "sleep 4"}})}};
  int status = 201;
  for (int i = 0; i < 20 && status == 201; ++i)
    status = as("ann").post("/submissions/batch", batch).status;
  EXPECT_EQ(status, 429);
  EXPECT_EQ(as("bob").post("/v1/submissions", form_for(kRight)).status, 201);
}

TEST_F(Contests, GiveEveryResponseThatTheDocumentNames) {
  const auto ask_all = [&] {
    for (const char* path : {"", "/scoreboard", "/clarifications", "/reports/feedback.zip"})
      server.get(std::string("/v1/contest") + path);
    server.post("/v1/contest/thaw", {});
  };
  server.start();
  ask_all();
  EXPECT_EQ(server.get("/api/contests").json(), Json::array());
  server.stop(SIGTERM);
  start_contest(-kHour, -60, "scoreboard: hidden");
  as("ann").get("/v1/contest/scoreboard");
  as("teacher");
  ask_all();
  for (const Json& seconds : {Json(kHour), Json(-1), Json("1"), Json(1.5)})
    EXPECT_EQ(give_time("ann", seconds).status, seconds == kHour ? 200 : 422);
  give_time("teacher", 1);
  ask_all();
  for (int i = 0; i < 2; ++i)
    server.send(
        {"POST", "/v1/contest/clarifications", {{"Idempotency-Key", "k"}}, R"({"text": "Once"})"});
  EXPECT_EQ(clarifications_of("ann").size(), 1);
  EXPECT_EQ(ask("teacher", {{"text", " "}}).json()["field"], "text");
  ask("teacher", {{"text", "Hello"}, {"to", "nobody"}});
  for (int i = 0; i < 11; ++i) ask("ann", {{"text", "Why?"}});
  EXPECT_THAT(contract.seen(), testing::IsSupersetOf(contract.described("contests")));
}

TEST_F(Contests, AFileThatCannotRunIsRefusedBeforeAnythingIsMade) {
  const std::string problems = "problems: [problems/twice]\n";
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {problems + "duration: 1h", "needs a start"},
           {problems + "start: 2026-03-01 09:00", "needs an \"end\""},
           {problems + "start: 2026-03-01 09:00\nend: 2026-03-01 01:00Z\ntimezone: America/Lima",
            "end must come after"},
           {kTwiceProblem, "this is one problem"}}) {
    server.line.files.write("exam.yaml", text);
    const Finished result =
        server.line.run({"serve", "--listen", "127.0.0.1:0", "--contest", "exam.yaml"});
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.err, HasSubstr(message));
  }
  EXPECT_FALSE(fs::exists(server.line.files / "judge-data"));
}

}  // namespace
}  // namespace judge::test

// What a teacher does around an exam.

#include "server/contest_fixture.hpp"

namespace judge::test {
namespace {

constexpr auto kExamRoster =
    "Name,Student ID,Email\r\nAda "
    "Lovelace,2026001,ada@example.edu\r\n김철수,2026002,\r\n=Bob,2026003,\r\n";

class Teaching : public InContest {
 protected:
  Teaching() { server.line.files.write("class.csv", kExamRoster); }

  /// Takes the tokens out of the links.
  void start_with_roster(const std::string& rest = "") {
    write_contest(-kHour, kHour, rest);
    server.start(
        {"--contest", "exam.yaml", "--roster", "class.csv", "--url", "https://judge.example.edu/"});
    const std::string prefix = "https://judge.example.edu/#token=";
    for (const std::string& line : split(server.line.files.read("data/sign-in-links.csv"), '\n')) {
      const Words cells = split(trim(line), ',');
      if (cells.back().starts_with(prefix)) tokens[cells[1]] = cells.back().substr(prefix.size());
    }
    tokens["teacher"] = trim(server.line.files.read("data/teacher-link.txt").substr(prefix.size()));
  }

  Finished run_on_data(Words words) const {
    words.insert(words.end(), {"--data", "data"});
    return server.line.run(words);
  }
};

TEST_F(Teaching, OneCommandMakesALinkForEachStudentAndOnlyOnce) {
  start_with_roster();
  const std::string links = server.line.files.read("data/sign-in-links.csv");
  EXPECT_THAT(links, AllOf(HasSubstr("Ada Lovelace,2026001,ada@example.edu,https"),
                           HasSubstr("'=Bob"), Not(HasSubstr(tokens["teacher"]))));
  EXPECT_EQ(fs::status(server.line.files / "data/sign-in-links.csv").permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT(server.daemon().log(), Not(HasSubstr("judge_")));
  const Json me = as("2026002").get("/v1/me").json();
  EXPECT_EQ(me["display_name"], "김철수");
  EXPECT_NE(me["draft_key"], as("2026001").get("/v1/me").json()["draft_key"]);
  for (const char* path : {"/v1/contest/scoreboard", "/api/contests/exam/teams"})
    EXPECT_THAT(as("2026001").get(path).body,
                AllOf(HasSubstr("김철수"), Not(HasSubstr("2026002"))));

  hand_in("2026002", kRight);
  run_on_data({"token", "revoke", "2026002", "2026003"});
  server.stop(SIGTERM);
  server.line.files.write("class.csv", std::string(kExamRoster) + "Late Comer,2026004,\r\n");
  start_with_roster();
  EXPECT_THAT(server.line.files.read("data/sign-in-links.csv").substr(links.size()),
              testing::MatchesRegex("Late Comer,2026004,,[^\n]*\n"));
  EXPECT_THAT(board_of("teacher"),
              ElementsAre("김철수 1 1 0 100", "Ada Lovelace 2 0 0 0", "Late Comer 2 0 0 0"));

  const Finished again =
      run_on_data({"token", "add", "--roster", "class.csv", "--url", "http://h", "--json"});
  EXPECT_THAT(again.each("/tokens", "name"), ElementsAre("2026002", "2026003"));
  server.token = again.at("/tokens/0/token");
  EXPECT_EQ(server.get("/v1/me").json()["draft_key"], me["draft_key"]);
}

TEST_F(Teaching, ARosterThatCannotNameEachStudentMakesNoToken) {
  std::ignore = server.add_token("boss", "admin");
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {"name\nKim\nLee\nKim\n", "class.csv:4: \"Kim\" is on line 2"},
           {"name\nKim\nboss\n", "class.csv:3: \"boss\" has a token with the role admin"}}) {
    server.line.files.write("class.csv", text);
    const Finished result =
        run_on_data({"token", "add", "--roster", "class.csv", "--url", "http://h"});
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.err, HasSubstr(message));
  }
  EXPECT_THAT(run_on_data({"token", "list", "--json"}).each("/tokens", "name"),
              ElementsAre("boss"));
}

TEST_F(Teaching, TheGradebookIsThatOfGradingTheSameFiles) {
  start_with_roster("results: hidden");
  std::string padding;
  for (int i = 0; i < 12; ++i)
    padding += fmt::format(
        "for x{0} in 1 {0}; do y=$((x{0} * {0} + y)); if ((y > {0})); then y={0}; fi; done\n", i);
  hand_in("2026001", padding + kRight);
  hand_in("2026001", kWrongOnLarge);
  hand_in("2026001", "echo 8", "once");
  hand_in("2026002", padding + kWrongOnLarge);
  hand_in("2026002", "if");
  server.line.files.write("handed-in.zip",
                          as("teacher").get("/v1/contest/reports/submissions.zip").body);

  const Finished stored = run_on_data({"results", "exam.yaml", "--roster", "class.csv", "--json",
                                       "--report", "marks.html", "--feedback", "pages"});
  const Finished graded =
      server.line.run({"grade", "exam.yaml", "--class", "handed-in.zip", "--roster", "class.csv",
                       "--json", "--feedback", "again"});
  EXPECT_EQ(stored.exit_code, 0);
  EXPECT_THAT(stored.err, HasSubstr("not over"));
  EXPECT_THAT(stored.each("/submissions", "score"), ElementsAre("100", "40", "0"));
  const auto comparable = [](const std::string& text) {
    const Json flat = Json::parse(text).flatten();
    Json kept;
    for (const auto& field : flat.items()) {
      if (!is_one_of(field.key().substr(field.key().rfind('/') + 1),
                     "cpu_ms wall_ms memory_kib path runs message") &&
          !field.key().starts_with("/warnings") && field.key().find("/notes") == std::string::npos)
        kept[field.key()] = field.value();
    }
    return kept;
  };
  EXPECT_EQ(Json::diff(comparable(graded.out), comparable(stored.out)), Json::array());
  EXPECT_THAT(stored.out, HasSubstr("\"similarity\""));
  EXPECT_THAT(server.line.files.read("marks.html"), HasSubstr("2424242424242"));
  EXPECT_THAT(server.line.files.read("pages/김철수_2026002.html"),
              AllOf(HasSubstr("samples/01"), Not(HasSubstr("1212121212121"))));
  EXPECT_EQ(as("2026001").get("/v1/contest/reports/gradebook.html").status, 403);

  write_contest(-kHour, kHour, "attempt: latest");
  EXPECT_THAT(run_on_data({"results", "exam.yaml", "--roster", "class.csv", "--json"})
                  .each("/submissions", "score"),
              ElementsAre("40", "0", "0"));
}

TEST_F(Teaching, OthersSeeNoIdEvenIfTheRosterHasNothingElse) {
  server.line.files.write("class.csv", "username\nada@example.edu\nteacher\n");
  tokens["student_1"] = server.add_token("student_1", "submitter");
  start_with_roster();
  EXPECT_EQ(as("teacher").get("/v1/me").json()["name"], "teacher2");
  EXPECT_THAT(board_of("teacher")[0], HasSubstr("ada@example.edu"));
  EXPECT_THAT(board_of("student_1")[0], HasSubstr("Contestant 1"));
  const Json teams = as("student_1").get("/api/contests/exam/teams").json();
  EXPECT_THAT(column(teams, "name"), ElementsAre("Contestant 1", "student_1", "Contestant 2"));
  EXPECT_THAT(column(teams, "id"), ElementsAre("student_1", Not("student_1"), "student_2"));
}

TEST_F(Teaching, MarksGoToAWorksheetThatTheTokensWereNotMadeFrom) {
  server.line.files.write(
      "class.csv", "name,id,email\nPupil One,1,one@example.edu\nPupil Two,2,\nPupil Three,3,\n");
  server.line.files.write("exceptions.yaml", "one@example.edu: {add: 10}");
  start_with_roster("exceptions: exceptions.yaml");
  hand_in("1", kRight);
  hand_in("2", kWrongOnLarge);
  // Its participants' numbers are other students' ids.
  server.line.files.write("sheet.csv",
                          "Identifier,Full name,Email address,Status,Grade,Maximum Grade\n"
                          "Participant 1,Two Pupil,,No submission,,200.00\n"
                          "Participant 2,Renamed,ONE@example.edu,No submission,,200.00\n"
                          "Participant 3,Pupil Four,,No submission,,200.00\n");
  const Finished result =
      run_on_data({"results", "exam.yaml", "--roster", "sheet.csv", "--upload", "filled.csv"});
  EXPECT_THAT(result.err, HasSubstr("without a token: Pupil Four"));
  EXPECT_THAT(server.line.files.read("filled.csv"),
              AllOf(HasSubstr("Two Pupil,,No submission,40.00,"),
                    HasSubstr("edu,No submission,110.00,"), HasSubstr("Four,,No submission,,")));
  EXPECT_EQ(as("teacher").get("/v1/contest/reports/gradebook.csv").status, 200);
}

TEST_F(Teaching, AMarkThatMayBeAnotherStudentsIsLeftToAPerson) {
  start_with_roster();
  hand_in("2026001", kRight);
  for (const char* roster : {"name,id\n김철수,2026001\n", "name,id\nAda Lovelace,77\n",
                             "name,email\nAda Byron,ada@other.example.edu\n"}) {
    server.line.files.write("other.csv", roster);
    EXPECT_THAT(run_on_data({"results", "exam.yaml", "--roster", "other.csv"}).out,
                HasSubstr("may not be Ada Lovelace"))
        << roster;
  }
  for (const char* roster :
       {"name,id\nAda Lovelace,02026001\n", "name,id,email\nAda Byron,77,2026001@example.edu\n"}) {
    server.line.files.write("other.csv", roster);
    EXPECT_THAT(run_on_data({"results", "exam.yaml", "--roster", "other.csv"}).out,
                Not(HasSubstr("may not be")))
        << roster;
  }
  server.stop(SIGTERM);
  server.start({"--contest", "exam.yaml", "--roster",
                server.line.files.write("swapped.csv", "name,id\n김철수,2026001\n")});
  EXPECT_THAT(server.daemon().log(), HasSubstr("were those of Ada Lovelace, and are now"));
}

TEST_F(Teaching, ACorrectedIdDoesNotCostAStudentTheirWork) {
  start_with_roster();
  hand_in("2026001", kRight);
  server.stop(SIGTERM);
  server.line.files.write("class.csv", replace_all(kExamRoster, "2026001", "2026010"));
  server.start(
      {"--contest", "exam.yaml", "--roster", "class.csv", "--url", "https://other.example.edu"});
  EXPECT_THAT(server.daemon().log(),
              AllOf(HasSubstr("no longer on the roster, but can still take part: 2026001"),
                    HasSubstr("have another address")));
  const Finished result = run_on_data({"results", "exam.yaml", "--roster", "class.csv"});
  EXPECT_THAT(result.out, HasSubstr("may also be the token \"2026001\""));
  EXPECT_THAT(result.err, HasSubstr("rows of their own: Ada Lovelace"));
}

TEST_F(Teaching, TheDownloadedSubmissionsFitTheAssignmentsPatternsAndTheRoster) {
  server.line.files.write("class.csv", "name,id\nPupil,1\nPupil,2\n");
  start_with_roster();
  hand_in("1", kWrongOnLarge);
  hand_in("2", kRight);
  hand_in("2", "cat", "once");
  server.stop(SIGTERM);
  server.line.files.write(
      "exam.yaml", replace_all(server.line.files.read("exam.yaml"), "problems/twice, problems/once",
                               "{problem: problems/twice, files: [sum.py, 'sum.*']}, {problem: "
                               "problems/once, files: [part2/]}"));
  server.start({"--contest", "exam.yaml"});
  server.line.files.write("all.zip", as("teacher").get("/v1/contest/reports/submissions.zip").body);
  const Finished graded = server.line.run(
      {"grade", "exam.yaml", "--class", "all.zip", "--roster", "class.csv", "--json"});
  EXPECT_THAT(graded.each("/submissions", "score"), ElementsAre("40", "200"));
}

TEST_F(Teaching, TheGradebookTellsOfOutdatedAndOfEarlyResults) {
  start_with_roster();
  const std::string id = hand_in("2026001", kRight);
  const auto warnings = [&] { return run_on_data({"results", "exam.yaml"}).err; };
  server.line.files.write("problems/twice/judge.yaml",
                          replace_all(kTwiceProblem, "answer: 6", "answer: 5"));
  server.daemon().await_log("new revision of twice");
  EXPECT_THAT(warnings(), HasSubstr("twice has changed since it judged 1 submission"));
  as("teacher").post("/v1/rejudgings", {{"outdated", true}});
  server.await(id);
  EXPECT_THAT(warnings(), Not(HasSubstr("has changed")));
  write_contest(next_second(), kHour, "");
  EXPECT_THAT(warnings(), HasSubstr("left out 1 submission that came before the start"));
}

TEST_F(Teaching, AGradeIsNotSettledWhileASubmissionCouldRaiseIt) {
  start_with_roster();
  hand_in("2026001", kWrongOnLarge);
  as("2026001").submit("twice", "a.sh", kWaitsOnSmall);
  const Finished result = run_on_data({"results", "exam.yaml"});
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.out, HasSubstr("not been judged yet"));
}

TEST_F(Teaching, ARejudgingShowsItsProgressAndItsChanges) {
  start_with_roster();
  const std::string right = hand_in("2026001", kRight);
  const std::string wrong = hand_in("2026002", kWrongOnLarge);
  hand_in("2026002", "cat", "once");
  const std::string target = "/v1/submissions/" + wrong;
  const Json failed =
      as("teacher").get(target + "?view=full").json()["result"]["submissions"][0]["tests"][2];
  EXPECT_EQ(failed["input"], "1212121212121\n");
  EXPECT_EQ(failed["answer"], "2424242424242\n");
  EXPECT_EQ(as("2026002").get(target + "/tests/large%2F01/input").status, 403);

  server.line.files.write(
      "problems/twice/judge.yaml",
      replace_all(kTwiceProblem, "1212121212121, answer: 2424242424242", "4, answer: 8"));
  server.daemon().await_log("new revision of twice");
  EXPECT_EQ(as("teacher").get(target + "/tests/large%2F01/input").body, "1212121212121\n");
  EXPECT_EQ(refusal(server.get(target + "/tests/none/input")), "404 no-such-test");
  const Json started = server.post("/v1/rejudgings", {{"outdated", true}}).json();
  EXPECT_EQ(started["total"], 2);
  server.await(right);
  server.await(wrong);
  const Json done = server.get("/v1/rejudgings/" + started["id"].dump()).json();
  EXPECT_EQ(done["done"], 2);
  EXPECT_EQ(done["changes"], Json::array({{{"submission", wrong},
                                           {"owner", "2026002"},
                                           {"problem", "twice"},
                                           {"before", {{"verdict", "WA"}, {"score", 40}}},
                                           {"after", {{"verdict", "AC"}, {"score", 100}}}}}));
  EXPECT_EQ(board_of("teacher")[0], "김철수 1 2 0 200");

  EXPECT_EQ(server.post("/v1/rejudgings", {{"verdict", "JE"}}).json()["total"], 0);
  EXPECT_EQ(
      server.post("/v1/rejudgings", {{"owner", "2026002"}, {"problem", "once"}}).json()["total"],
      1);
  EXPECT_EQ(server.get("/v1/rejudgings").json()["rejudgings"][2]["changed"], 1);
  server.post("/v1/rejudgings", {{"verdict", "bad"}});
  server.post("/v1/rejudgings", {{"problem", "none"}});
  server.get("/v1/rejudgings/99");
  EXPECT_THAT(contract.seen(), testing::IsSupersetOf(contract.described("rejudgings")));
}

TEST_F(Teaching, ABackupOfARunningServerCanBeServed) {
  start_with_roster();
  const std::string id = hand_in("2026001", kRight);
  const std::string unfinished = as("2026002").submit("twice", "a.sh", kWaitsOnSmall);
  EXPECT_EQ(run_on_data({"backup", "copy/", "--json"}).at("/submissions"), "2");
  for (const char* place : {"copy", "data/inside", "no/such/folder"})
    EXPECT_EQ(run_on_data({"backup", place}).exit_code, 2) << place;
  EXPECT_EQ(fs::status(server.line.files / "copy").permissions(), fs::perms::owner_all);
  server.stop(SIGKILL);
  fs::remove_all(server.line.files / "data");
  server.start({"--contest", "exam.yaml", "--data", "copy"});
  EXPECT_EQ(as("2026001").await(id)["verdict"], "AC");
  wake(server.daemon());
  EXPECT_EQ(as("2026002").await(unfinished)["verdict"], "AC");
}

TEST_F(Teaching, PruningRemovesOnlyWhatIsOldAndFinishedAndInNoRunningContest) {
  start_with_roster();
  const std::string old = hand_in("2026001", kRight);
  const std::string unfinished = as("2026001").submit("twice", "a.sh", kWaitsOnSmall);
  const std::string time = server::format_timestamp(1000 * (origin + next_second()));
  const std::string recent = as("2026001").submit("twice", "a.sh", kRight);
  EXPECT_EQ(run_on_data({"prune"}).exit_code, 2);
  EXPECT_EQ(run_on_data({"prune", "--keep-days", "1", "--json"}).at("/submissions"), "0");
  EXPECT_THAT(run_on_data({"prune", "--before", "2099-01-01"}).err, HasSubstr("in the future"));
  EXPECT_EQ(run_on_data({"prune", "--before", time, "--json"}).at("/submissions"), "0");
  write_contest(-kHour, -60, "");
  EXPECT_TRUE(eventually([&] { return server.get("/v1/contest").json()["phase"] == "over"; }));
  EXPECT_THAT(run_on_data({"prune", "--before", time, "--dry-run"}).out,
              HasSubstr("Would remove 1 submission "));
  EXPECT_EQ(status_of(old), "finished");
  EXPECT_THAT(run_on_data({"prune", "--before", time}).out, HasSubstr("Removed 1 submission "));
  EXPECT_THAT(column(server.get("/v1/submissions").json()["submissions"], "id"),
              ElementsAre(recent, unfinished));
}

}  // namespace
}  // namespace judge::test

#include <thread>

#include "base/folder_tree.hpp"
#include "server/fixture.hpp"
#include "server/storage/data_folder.hpp"
#include "server/storage/tokens.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

using Durability = Served;

std::int64_t number_from(server::Database& database, const std::string& sql) {
  std::int64_t value = -1;
  database.read(sql, {}, [&](const server::SqlRow& row) { value = row.integer(0); });
  return value;
}

TEST_F(Durability, WhatWasAcknowledgedSurvivesAKillAndGetsOneResult) {
  server.start({"-j", "1"});
  const std::string done = submit(kWrongOnLarge);
  const Json before = server.await(done);
  const std::string running = submit(kWaitsOnSmall);
  const pid_t sleeper = server.daemon().process().await_descendant("sleep");
  const std::string queued = submit(kRight);
  server.stop(SIGKILL);
  EXPECT_TRUE(eventually([&] { return !is_running(sleeper); }));

  // Neither the cache nor the problem's folder is needed for what is in the queue.
  fs::remove_all(server.line.files / "problems/twice");
  server.line.environment["JUDGE_CACHE_DIR"] = server.line.files / "new-cache";
  server.start();
  wake(server.daemon());
  EXPECT_EQ(outcome_of(running), "AC 100");
  EXPECT_EQ(outcome_of(queued), "AC 100");
  EXPECT_EQ(server.await(done), before);
  EXPECT_EQ(number_from(server::DataFolder(server.line.files / "data").database(),
                        "SELECT count(*) FROM results"),
            3);
}

TEST_F(Durability, SigtermFinishesWhatIsRunningAndKeepsTheRest) {
  server.start({"-j", "1"});
  const std::string running = submit(kWaitsOnSmall);
  const std::string queued = submit(kWaitsOnSmall);
  server.daemon().process().await_descendant("sleep");
  RawSocket watcher = follow(running);
  kill(server.daemon().process().id(), SIGTERM);
  server.daemon().await_log("stopping");
  wake(server.daemon());
  EXPECT_THAT(watcher.read_until(), HasSubstr("event: result"));
  EXPECT_EQ(server.stop(0).exit_code, 0);

  server.start({"-j", "1"});
  EXPECT_EQ(outcome_of(running), "AC 100");
  server.daemon().process().await_descendant("sleep");
  kill(server.daemon().process().id(), SIGTERM);
  server.daemon().await_log("stopping");
  EXPECT_EQ(server.stop(SIGTERM).signal, SIGTERM) << "a second signal does not wait";
  server.start();
  wake(server.daemon());
  EXPECT_EQ(outcome_of(queued), "AC 100");
}

TEST_F(Durability, AJobThatKeepsKillingTheServerEndsAsAJudgeError) {
  server.start();
  const std::string fatal = submit(kWaitsOnSmall);
  for (int i = 0; i < 5; ++i) {
    server.daemon().process().await_descendant("sleep");
    server.stop(SIGKILL);
    server.start();
  }
  EXPECT_EQ(outcome_of(fatal), "JE 0");
  EXPECT_THAT(server.get("/v1/submissions/" + fatal + "?view=full").body, HasSubstr("5 times"));
}

TEST_F(Durability, ACacheThatIsRemovedUnderTheServerChangesNoVerdict) {
  server.start();
  for (int i = 0; i < 2; ++i) {
    EXPECT_EQ(outcome_of(submit(kRight)), "AC 100");
    EXPECT_EQ(outcome_of(server.submit("twice", "a.c", kTwice)), "AC 100");
    remove_tree(server.line.files / "cache");
  }
}

using CgroupOfAServer = Served;

TEST_F(CgroupOfAServer, IsSharedByAllItsRunners) {
  if (test_cgroup().empty()) GTEST_SKIP() << "it needs a cgroup; scripts/test-cgroups has one";
  server.start();
  upload("own", kTwiceProblem);
  remove_tree(server.line.files / "cache");  // which ends the job runner's session
  const Json result = server.await(server.submit("own", "a.sh", kRight))["result"];
  EXPECT_EQ(result["submissions"][0]["verdict"], "AC");
  EXPECT_EQ(result["sandbox"]["memory"], "cgroup");
}

TEST_F(Durability, ABackupTakenWhileItRunsOpensWhole) {
  server.token = server.add_token("teacher", "admin");
  server.start();
  upload("own", kTwiceProblem);
  const std::string done = server.submit("own", "a.sh", kWrongOnLarge);
  const Json before = server.await(done);
  const std::string running = server.submit("own", "a.sh", kWaitsOnSmall);
  const Scratch& files = server.line.files;
  EXPECT_EQ(server.line.run({"backup", "backup", "--data", "data"}).exit_code, 0);
  server.stop(SIGKILL);
  fs::remove_all(files / "data");
  server.line.environment["JUDGE_CACHE_DIR"] = files / "new-cache";

  server.start({"--data", "backup"});
  EXPECT_EQ(server.await(done), before);
  wake(server.daemon());
  EXPECT_EQ(outcome_of(running), "AC 100");
}

// Each folder there is what a server left when it was killed. Version 3 has also enrolled a
// student.
TEST_F(Durability, TheDataOfEachReleasedVersionOpensWhole) {
  server.token = "released";
  server.inspect = nullptr;  // Judge0's routes are not in the document
  for (const char* version : {"1", "2", "3"}) {
    const fs::path data = server.line.files / version;
    fs::copy(source_folder() / "tests/server/released" / data.filename(), data,
             fs::copy_options::recursive);
    server::SqlConnection(data / "judge.db").run_script(server.line.files.read(data / "judge.sql"));
    server.start({"--data", data});
    EXPECT_EQ(server.get("/v1/problems/kept").json()["samples"][0]["answer"], "2\n");
    const Words ids = column(server.get("/v1/submissions").json()["submissions"], "id");
    ASSERT_EQ(ids.size(), 2);
    EXPECT_EQ(outcome_of(ids[0]), "AC 100");
    EXPECT_EQ(server.await(ids[1])["result"]["submissions"][0]["message"],
              "large/01: wrong answer");
    const Json again{{"problem", "kept"}, {"language", "bash"}, {"source", "echo 2"}};
    EXPECT_EQ(server.send({"POST", "/v1/submissions", {{"Idempotency-Key", "first"}}, again.dump()})
                  .json()["id"],
              ids[1]);
    EXPECT_TRUE(eventually([&] {
      return server.get("/submissions?fields=stdout").json()["submissions"] ==
             Json::parse(R"([{"stdout": "waited\n"}, {"stdout": "kept\n"}])");
    }));
    EXPECT_THAT(server.get("/v1/submissions/" + ids[0] + "/tests/large%2F01/input").body,
                testing::MatchesRegex("[0-9]+\n"));
    EXPECT_EQ(server.post("/v1/rejudgings", {{"verdict", "WA"}}).json()["total"], 1);
    EXPECT_EQ(server.await(ids[1])["run"], 2);
    server.stop(SIGTERM);
    server::Database database(data / "judge.db", server::schema_migrations());
    // From version 2 on the job that waited has a callback, which is kept until it may be sent.
    EXPECT_EQ(number_from(database, "SELECT count(*) FROM callbacks"),
              data.filename() == "1" ? 0 : 1);
    EXPECT_EQ(number_from(database, "SELECT count(*) FROM students WHERE handles = '2026001'"),
              data.filename() == "3" ? 1 : 0);
  }
}

TEST_F(Durability, ADamagedDatabaseIsNamedWithTheFix) {
  std::ignore = server.add_token("teacher", "admin");
  std::string bytes = server.line.files.read("data/judge.db");
  std::fill(bytes.begin() + 4096, bytes.end(), 'x');
  server.line.files.write("data/judge.db", bytes);
  const Finished result = server.line.run({"token", "list", "--data", "data"});
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.err, AllOf(HasSubstr("judge.db"), HasSubstr("restore a backup")));
}

TEST(Databases, KeepTextWithNuls) {
  const Scratch files;
  server::Database database(files / "a.db", {"CREATE TABLE a (x TEXT)"});
  const std::string text("a\0b", 3);
  database.write([&](server::SqlConnection& connection) {
    connection.run("INSERT INTO a VALUES (?), (?)", {text, "a"});
  });
  Words found;
  database.read("SELECT x FROM a WHERE x = ?", {text},
                [&](const server::SqlRow& row) { found.push_back(row.text(0)); });
  EXPECT_THAT(found, ElementsAre(text));
}

// As when a server and "judge token" both start on a new or restored folder.
TEST(Databases, TurnTheirLogOnWhileAnotherConnectionWrites) {
  const Scratch files;
  server::SqlConnection other(files / "a.db");
  other.run_script("CREATE TABLE a (x); BEGIN IMMEDIATE");
  const std::jthread writer([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    other.undo();
  });
  server::SqlConnection connection(files / "a.db");
  connection.use_write_ahead_log();
  std::string mode;
  connection.run("PRAGMA journal_mode", {}, [&](const server::SqlRow& row) { mode = row.text(0); });
  EXPECT_EQ(mode, "wal");
}

TEST(Migrations, AnOlderDatabaseIsBroughtUpWithItsRows) {
  const Scratch files;
  Words steps = server::schema_migrations();
  server::Tokens(server::DataFolder(files.path()).database())
      .add({"teacher"}, server::Role::kAdmin);
  steps.emplace_back("ALTER TABLE tokens ADD COLUMN uses INTEGER DEFAULT 7");
  for (int i = 0; i < 2; ++i) {
    server::Database database(files / "judge.db", steps);
    EXPECT_EQ(number_from(database, "SELECT uses FROM tokens"), 7);
    EXPECT_EQ(number_from(database, "PRAGMA user_version"), steps.size());
  }
  EXPECT_THAT(input_error_of([&] { server::DataFolder{files.path()}; }),
              HasSubstr("use a newer judge"));
}

TEST(Migrations, AStepThatFailsLeavesNoTrace) {
  const Scratch files;
  EXPECT_THROW(server::Database(files / "a.db", {"CREATE TABLE a (x)", "DROP TABLE a; nonsense"}),
               JudgeError);
  server::Database database(files / "a.db", {"CREATE TABLE a (x)"});
  EXPECT_EQ(number_from(database, "SELECT count(*) FROM a"), 0);
}

TEST(Migrations, AnotherProgramsDatabaseIsLeftAlone) {
  const Scratch files;
  server::SqlConnection(files / "judge.db").run("CREATE TABLE marks (x)");
  const std::string before = files.read("judge.db");
  EXPECT_THAT(input_error_of([&] { server::DataFolder{files.path()}; }),
              HasSubstr("another program's"));
  EXPECT_EQ(files.read("judge.db"), before);
}

}  // namespace
}  // namespace judge::test

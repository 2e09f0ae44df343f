#include "base/folder_tree.hpp"
#include "service/data_folder.hpp"
#include "service/fixture.hpp"
#include "service/tokens.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

using Durability = Served;

std::int64_t number_from(Database& database, const std::string& sql) {
  std::int64_t value = -1;
  database.read(sql, {}, [&](const SqlRow& row) { value = row.integer(0); });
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
  EXPECT_EQ(number_from(DataFolder(server.line.files / "data").database(),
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
  const std::string deadly = submit(kWaitsOnSmall);
  for (int i = 0; i < 5; ++i) {
    server.daemon().process().await_descendant("sleep");
    server.stop(SIGKILL);
    server.start();
  }
  EXPECT_EQ(outcome_of(deadly), "JE 0");
  EXPECT_THAT(server.get("/v1/submissions/" + deadly + "?view=full").body, HasSubstr("5 times"));
}

TEST_F(Durability, ACacheThatIsRemovedUnderTheServerChangesNoVerdict) {
  server.start();
  for (int i = 0; i < 2; ++i) {
    EXPECT_EQ(outcome_of(submit(kRight)), "AC 100");
    EXPECT_EQ(outcome_of(server.submit("twice", "a.c", kTwice)), "AC 100");
    remove_tree(server.line.files / "cache");
  }
}

TEST_F(Durability, ABackupTakenWhileItRunsOpensWhole) {
  server.token = server.add_token("teacher", "admin");
  server.start();
  upload("own", kTwiceProblem);
  const std::string done = server.submit("own", "a.sh", kWrongOnLarge);
  const Json before = server.await(done);
  const std::string running = server.submit("own", "a.sh", kWaitsOnSmall);
  const Scratch& files = server.line.files;
  fs::create_directory(files / "backup");
  SqlConnection(files / "data/judge.db")
      .run("VACUUM INTO ?", {(files / "backup/judge.db").native()});
  fs::copy(files / "data/files", files / "backup/files", fs::copy_options::recursive);
  server.stop(SIGKILL);
  fs::remove_all(files / "data");
  server.line.environment["JUDGE_CACHE_DIR"] = files / "new-cache";

  server.start({"--data", "backup"});
  EXPECT_EQ(server.await(done), before);
  wake(server.daemon());
  EXPECT_EQ(outcome_of(running), "AC 100");
}

TEST(Migrations, AnOlderDatabaseIsBroughtUpWithItsRows) {
  const Scratch files;
  Words steps = schema_migrations();
  Tokens(DataFolder(files.path()).database()).add({"teacher"}, Role::kAdmin);
  steps.emplace_back("ALTER TABLE tokens ADD COLUMN uses INTEGER DEFAULT 7");
  for (int i = 0; i < 2; ++i) {
    Database database(files / "judge.db", steps);
    EXPECT_EQ(number_from(database, "SELECT uses FROM tokens"), 7);
    EXPECT_EQ(number_from(database, "PRAGMA user_version"), steps.size());
  }
  EXPECT_THAT(input_error_of([&] { DataFolder{files.path()}; }), HasSubstr("use a newer judge"));
}

TEST(Migrations, AStepThatFailsLeavesNoTrace) {
  const Scratch files;
  EXPECT_THROW(Database(files / "a.db", {"CREATE TABLE a (x)", "DROP TABLE a; nonsense"}),
               JudgeError);
  Database database(files / "a.db", {"CREATE TABLE a (x)"});
  EXPECT_EQ(number_from(database, "SELECT count(*) FROM a"), 0);
}

TEST(Migrations, AnotherProgramsDatabaseIsLeftAlone) {
  const Scratch files;
  SqlConnection(files / "judge.db").run("CREATE TABLE marks (x)");
  const std::string before = files.read("judge.db");
  EXPECT_THAT(input_error_of([&] { DataFolder{files.path()}; }), HasSubstr("another program's"));
  EXPECT_EQ(files.read("judge.db"), before);
}

}  // namespace
}  // namespace judge::test

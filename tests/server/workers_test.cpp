#include <thread>

#include "base/hash.hpp"
#include "server/fixture.hpp"
#include "server/http/server.hpp"
#include "server/storage/database.hpp"
#include "support/cluster.hpp"

namespace judge::test {
namespace {

class Workers : public Served {
 protected:
  void SetUp() override {
    if (TestNats::find().empty()) GTEST_SKIP() << "nats-server is not installed";
  }

  void start_server() { server.start({"--nats", nats.url(), "--ack-wait", "1s"}); }

  void start_queue() {
    nats.start();
    start_server();
  }

  [[nodiscard]] bool has_metric(const std::string& line) const {
    return std::ranges::count(split(server.get("/metrics").body, '\n'), line) > 0;
  }

  TestNats nats;
  TestWorker worker;
};

TEST_F(Workers, JudgeForTheServerAndReportEachTest) {
  start_queue();
  const std::string id = submit(kWaitsOnSmall);
  RawSocket events = follow(id);
  events.read_until("\"queued\"");
  worker.start(nats);
  events.read_until("samples/01");
  // Its signs of life keep the job for longer than JetStream waits.
  std::this_thread::sleep_for(std::chrono::milliseconds(2500));
  wake(*worker.daemon);
  EXPECT_THAT(events.read_until(), AllOf(HasSubstr("large/01"), HasSubstr("event: result")));
  EXPECT_EQ(outcome_of(id), "AC 100");
  EXPECT_THAT(server.await(submit(kWrongOnLarge)).dump(), Not(HasSubstr("1212121212121")));
  EXPECT_TRUE(has_metric("judge_restarts_total 0"));
}

TEST_F(Workers, FetchDataOnceAndCheckItsHash) {
  start_queue();
  TestWorker fresh;
  worker.start(nats);
  EXPECT_EQ(outcome_of(submit(kRight)), "AC 100");
  worker.stop(SIGTERM);
  const std::string hash = sha256_hex("2424242424242\n");
  const fs::path stored = fs::path("data/files") / hash.substr(0, 2) / hash;
  ASSERT_TRUE(fs::remove(server.line.files / stored));
  server.line.files.write(stored, "2424242424243\n");
  worker.start(nats);
  EXPECT_EQ(outcome_of(submit(kRight)), "AC 100");
  worker.stop(SIGTERM);

  fresh.start(nats);
  const std::string id = submit(kRight);
  EXPECT_EQ(outcome_of(id), "JE 0");
  server.daemon().await_log(hash + " is damaged");
  server.stop(SIGTERM);
  start_server();
  server.post("/v1/submissions/" + id + "/rejudge", {});
  EXPECT_EQ(outcome_of(id), "AC 100");
}

TEST_F(Workers, DrainOnSigterm) {
  start_queue();
  worker.start(nats, {"-j", "1"});
  const std::string begun = submit(kWaitsOnSmall);
  const std::string next = submit(kRight);
  worker.daemon->process().await_descendant("sleep");
  kill(worker.daemon->process().id(), SIGTERM);
  worker.daemon->await_log("stopping");
  wake(*worker.daemon);
  EXPECT_EQ(worker.stop(0).exit_code, 0);
  EXPECT_EQ(status_of(begun), "finished");
  EXPECT_EQ(status_of(next), "queued");
}

TEST_F(Workers, AJobThatKeepsKillingThemEndsAsAJudgeErrorAndTakesNoOtherAlong) {
  start_queue();
  const std::string fatal = submit(kWaitsOnSmall);
  const std::string bystander = submit("read n; read -t 0.3 <> <(:); echo $((2 * n))");
  for (int i = 0; i < 5; ++i) {
    worker.start(nats, {"-j", "2"});
    worker.daemon->process().await_descendant("sleep");
    worker.stop(SIGKILL);
  }
  worker.start(nats);
  EXPECT_EQ(outcome_of(fatal), "JE 0");
  EXPECT_EQ(outcome_of(bystander), "AC 100");

  server.post("/v1/submissions/" + fatal + "/rejudge", {});
  wake(*worker.daemon);
  EXPECT_EQ(outcome_of(fatal), "AC 100");
}

TEST_F(Workers, TheLateResultOfOneThatHungIsDropped) {
  start_queue();
  TestWorker other;
  worker.start(nats, {"-j", "1"});
  const std::string id = submit(kWaitsOnSmall);
  worker.daemon->process().await_descendant("sleep");
  kill(worker.daemon->process().id(), SIGSTOP);
  other.start(nats);
  wake(*other.daemon);
  const Json first = server.await(id);
  kill(worker.daemon->process().id(), SIGCONT);
  wake(*worker.daemon);
  EXPECT_TRUE(eventually([&] { return has_metric("judge_dropped_results_total 1"); }));
  EXPECT_EQ(server.await(id), first);
}

TEST_F(Workers, NothingIsLostWithTheWholeStoreOfNats) {
  start_queue();
  worker.start(nats, {"-j", "1"});
  Words ids{submit(kWaitsOnSmall), submit(kRight)};
  worker.daemon->process().await_descendant("sleep");
  nats.stop(SIGKILL);
  nats.erase_store();
  EXPECT_TRUE(eventually([&] { return server.get("/health").status == 503; }));
  ids.push_back(submit(kRight));
  wake(*worker.daemon);
  EXPECT_EQ(outcome_of(ids[0]), "AC 100");
  nats.start();
  for (const std::string& id : ids) EXPECT_EQ(outcome_of(id), "AC 100");
  EXPECT_TRUE(eventually([&] { return server.get("/health").status == 200; }));
}

TEST_F(Workers, ThoseCutOffFromTheServerNeitherKeepAJobNorEndIt) {
  start_queue();
  // The server moves, and these still call its old address.
  std::array<TestWorker, 5> cut_off;
  for (TestWorker& each : cut_off) each.start(nats, {"--server", server.url(), "-j", "1"});
  server.stop(SIGTERM);
  server.start({"--nats", nats.url(), "--ack-wait", "1s", "--listen", "127.0.0.1:0"});
  const std::string id = submit(kRight);
  for (TestWorker& each : cut_off) each.daemon->await_log("cannot reach");
  worker.start(nats);
  EXPECT_EQ(outcome_of(id), "AC 100");
}

TEST_F(Workers, OneWithAFullDiskTakesNoJob) {
  start_queue();
  TestWorker full;
  full.line.program = "unshare";
  if (full.line.run({"-Urm", "true"}).exit_code != 0) GTEST_SKIP() << "no disk can be made here";
  const Daemon starved(
      full.line,
      {"-Urm", "sh", "-c", "mkdir cache && mount -t tmpfs -o size=1m none cache && exec \"$@\"",
       "sh", judge_binary(), "worker", "--nats", nats.url(), "--no-sandbox"},
      "no job is taken");
  const Words ids{submit(kRight), submit(kRight), submit(kRight)};
  worker.start(nats);
  for (const std::string& id : ids) EXPECT_EQ(outcome_of(id), "AC 100");
  EXPECT_THAT(starved.log(), Not(HasSubstr("judging for")));
}

TEST_F(Workers, NeedAWorkersTokenAndSendItOnlyWhereTheyAreTold) {
  server.token = server.add_token("teacher", "admin");
  start_queue();
  const std::string id = submit(kRight);
  const Words command{"worker", "--nats", nats.url(), "--server", server.url()};
  for (const std::string& token : {std::string(), server.token}) {
    worker.line.environment["JUDGE_TOKEN"] = token;
    const Finished refused = worker.line.run(command);
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, HasSubstr("--role worker"));
  }
  worker.line.environment["JUDGE_TOKEN"] = server.add_token("workers", "worker");
  EXPECT_THAT(worker.line.run({"worker", "--nats", nats.url()}).err, HasSubstr("add --server URL"));
  worker.start(nats, {"--server", server.url()});
  EXPECT_EQ(outcome_of(id), "AC 100");
}

TEST_F(Workers, WaitForTheirServerAndUseTheTokenOfNats) {
  nats.start({"--jetstream", "--auth", "queue-secret"});
  EXPECT_THAT(worker.line.run({"worker", "--nats", nats.url()}).err, HasSubstr("JUDGE_NATS_TOKEN"));
  server.line.environment["JUDGE_NATS_TOKEN"] = "queue-secret";
  worker.line.environment["JUDGE_NATS_TOKEN"] = "queue-secret";
  const Daemon early(worker.line, {"worker", "--nats", nats.url()}, "has made the queue yet");
  start_server();
  EXPECT_EQ(outcome_of(submit(kRight)), "AC 100");
}

TEST_F(Workers, ComeBackWithTheServerAfterNatsHasRefusedThemForAWhile) {
  nats.start({"--jetstream", "--auth", "queue-secret"});
  server.line.environment["JUDGE_NATS_TOKEN"] = "queue-secret";
  worker.line.environment["JUDGE_NATS_TOKEN"] = "queue-secret";
  start_server();
  worker.start(nats);
  nats.stop(SIGTERM);
  nats.start({"--jetstream", "--auth", "mistyped"});
  server.daemon().await_log("JUDGE_NATS_TOKEN");
  worker.daemon->await_log("JUDGE_NATS_TOKEN");
  const std::string id = submit(kRight);
  nats.stop(SIGTERM);
  nats.start({"--jetstream", "--auth", "queue-secret"});
  EXPECT_EQ(outcome_of(id), "AC 100");
}

TEST_F(Workers, KeepTheirJobsWhenTheServerComesBackWithAShorterAckWait) {
  nats.start();
  server.start({"--nats", nats.url(), "--ack-wait", "600s"});
  worker.start(nats, {"-j", "2"});
  server.stop(SIGTERM);
  server.start({"--nats", nats.url(), "--ack-wait", "2s"});
  const std::string id = submit(kWaitsOnSmall);
  worker.daemon->process().await_descendant("sleep");
  std::this_thread::sleep_for(std::chrono::seconds(3));
  EXPECT_TRUE(has_metric("judge_restarts_total 0"));
  wake(*worker.daemon);
  EXPECT_EQ(outcome_of(id), "AC 100");
}

TEST_F(Workers, GiveBackAJobOfAnUnknownKindAndAskToBeUpgraded) {
  start_queue();
  const std::string id = submit(kRight);
  server::http::Server newer({"127.0.0.1", 0}, {});
  const auto answer = [&](const server::http::Request& request,
                          const std::shared_ptr<server::http::Reply>& reply) {
    const Json job{{"version", 2},   {"id", id},      {"run", 1},
                   {"kind", "hack"}, {"order", "{}"}, {"revision", ""}};
    reply->send({request.path.find(id) == std::string::npos ? 410 : 200, "", job.dump()});
  };
  newer.start({[&](const server::http::Request&) {
                 return server::http::Admission{.body_limit = kMiB, .handle = answer};
               },
               [](server::http::Response&) {}});
  const Finished result = worker.line.run(
      {"worker", "--nats", nats.url(), "--server", "http://" + newer.address().text()});
  newer.stop();
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, AllOf(HasSubstr("\"hack\" is an unknown kind"), HasSubstr("upgrade")));
  worker.start(nats);
  EXPECT_EQ(outcome_of(id), "AC 100");
}

TEST_F(Workers, AServerRefusesAStoredJobOfAnUnknownKind) {
  start_queue();
  submit(kRight);
  server.stop(SIGTERM);
  server::SqlConnection(server.line.files / "data/judge.db")
      .run("UPDATE submissions SET kind = 'hack'");
  const Finished result = server.line.run({"serve", "--listen", "127.0.0.1:0", "--data", "data"});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("\"hack\" is an unknown kind"));
}

TEST_F(Workers, ANatsWithoutJetStreamIsNamed) {
  nats.start({});
  const Finished result =
      server.line.run({"serve", "--listen", "127.0.0.1:0", "--nats", nats.url()});
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.err, HasSubstr("--jetstream"));
}

TEST_F(Workers, NoneIsLostOrJudgedTwiceWhileEveryProcessIsKilled) {
  const Storm::Outcome outcome = Storm{.submissions = 150, .rounds = 1}.run();
  EXPECT_GE(outcome.kills_with_work_left, 3);
  EXPECT_EQ(outcome.lost, 0);
  EXPECT_EQ(outcome.stored, 150);
  EXPECT_EQ(outcome.results, 150);
  EXPECT_EQ(outcome.changed, 0);
  EXPECT_THAT(outcome.wrong, IsEmpty());
}

}  // namespace
}  // namespace judge::test

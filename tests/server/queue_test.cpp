// Who is judged next and where, by the server itself and by workers.

#include "server/fixture.hpp"
#include "support/cluster.hpp"

namespace judge::test {
namespace {

/// Bash under another name, whose tool is only there for those who are given it.
constexpr auto kRareLanguage = R"(languages:
  rare:
    name: Rare
    extensions: [.rare]
    tools: {rare: {find: rare-shell}}
    run: "{rare} {src}/{entry}"
)";

/// It takes long enough to end in a millisecond of its own.
const std::string kNotInstant = std::string("read -t 0.01 <> <(:); ") + kRight;

class Queueing : public Served, public testing::WithParamInterface<bool> {
 protected:
  void SetUp() override {
    if (GetParam() && TestNats::find().empty()) GTEST_SKIP() << "nats-server is not installed";
    for (CommandLine* line : {&server.line, &worker.line, &other.line}) {
      line->files.write("config/languages.yaml", kRareLanguage);
      line->environment["PATH"] = (line->files / "bin").native() + ":/usr/bin:/bin";
    }
  }

  /// With one core to judge on.
  void start() {
    if (!GetParam()) return server.start({"-j", "1"});
    nats.start();
    server.start({"--nats", nats.url()});
    worker.start(nats, {"-j", "1", "--server", server.url()});
  }

  const Daemon& judge() { return GetParam() ? *worker.daemon : server.daemon(); }

  /// `names` are by the submissions' ids.
  Words in_order_of_ending(const std::map<std::string, std::string>& names) {
    std::multimap<std::string, std::string> by_end;
    for (const auto& [id, name] : names) by_end.emplace(server.await(id)["finished_at"], name);
    Words order;
    for (const auto& each : by_end) order.push_back(each.second);
    return order;
  }

  static void install_rare(const CommandLine& line) {
    fs::create_directory(line.files / "bin");
    fs::copy_file("/bin/bash", line.files / "bin/draft");
    fs::rename(line.files / "bin/draft", line.files / "bin/rare-shell");
  }

  TestNats nats;
  TestWorker worker;
  TestWorker other;
};

TEST_P(Queueing, OwnersTakeTurnsAndRejudgingYields) {
  const std::string teacher = server.add_token("teacher", "admin");
  const std::string ann = server.add_token("ann", "submitter");
  worker.line.environment["JUDGE_TOKEN"] = server.add_token("worker", "worker");
  start();
  server.token = teacher;
  std::map<std::string, std::string> names{{submit(kRight), "rejudged"}};
  server.await(names.begin()->first);
  server.token = ann;
  submit(kWaitsOnSmall);
  judge().process().await_descendant("sleep");
  for (const char* name : {"ann 1", "ann 2", "ann 3"}) names[submit(kNotInstant)] = name;
  server.token = teacher;
  const auto rejudged =
      std::ranges::find(names, "rejudged", [](const auto& each) { return each.second; });
  server.post("/v1/submissions/" + rejudged->first + "/rejudge", {});
  for (const char* name : {"teacher 1", "teacher 2"}) names[submit(kNotInstant)] = name;
  wake(judge());

  EXPECT_THAT(in_order_of_ending(names),
              ElementsAre("teacher 1", "ann 1", "teacher 2", "ann 2", "ann 3", "rejudged"));
}

TEST_P(Queueing, ASubmissionWithoutAVerdictStaysNewWorkInARejudging) {
  server.line.files.write("problems/other.yaml", kTwiceProblem);
  start();
  std::map<std::string, std::string> names{{submit(kNotInstant), "judged"}};
  server.await(names.begin()->first);
  server.submit("other", "a.sh", kWaitsOnSmall);
  judge().process().await_descendant("sleep");
  names[submit(kNotInstant)] = "waiting";
  server.line.files.write("problems/twice/judge.yaml", replace_all(kTwiceProblem, "20s", "21s"));
  server.daemon().await_log("new revision of twice");
  EXPECT_EQ(server.post("/v1/rejudgings", {{"outdated", true}}).json()["total"], 2);
  names[submit(kNotInstant)] = "later";
  wake(judge());
  EXPECT_THAT(in_order_of_ending(names), ElementsAre("waiting", "later", "judged"));
}

TEST_P(Queueing, AJobWaitsVisiblyUntilItsLanguageIsThere) {
  start();
  const std::string id = server.submit("twice", "a.rare", kRight);
  EXPECT_EQ(outcome_of(submit(kRight)), "AC 100");
  server.daemon().await_log("submissions wait for rare");
  const Json waiting = server.get("/v1/submissions/" + id).json();
  EXPECT_EQ(waiting["status"], "queued");
  EXPECT_EQ(waiting["waits_for"], "rare");
  EXPECT_EQ(server.get("/health").json()["waiting_for"], (Json{{"rare", 1}}));
  EXPECT_THAT(server.get("/metrics").body, HasSubstr("judge_submissions_without_language 1\n"));

  install_rare(GetParam() ? other.line : server.line);
  if (GetParam()) other.start(nats, {"-j", "1"});
  EXPECT_EQ(outcome_of(id), "AC 100");
  EXPECT_FALSE(server.await(id).contains("waits_for"));
}

TEST_P(Queueing, AJobDoesNotWaitForALanguageThatItsProblemRefuses) {
  server.line.files.write("problems/twice/judge.yaml",
                          std::string(kTwiceProblem) + "languages: [bash]");
  start();
  EXPECT_EQ(outcome_of(server.submit("twice", "a.rare", kRight)), "CE 0");
}

using QueueingForWorkers = Queueing;

TEST_P(QueueingForWorkers, AJobNeedsTheLanguageOfItsCheckerToo) {
  server.line.files.write_all(
      "problems/checked",
      {{"judge.yaml",
        "checker: {program: check.rare, protocol: exit-code}\ntests: [{input: 1, answer: 2}]"},
       {"check.rare", "exit 0"}});
  install_rare(server.line);
  start();
  const std::string id = server.submit("checked", "a.sh", kRight);
  EXPECT_EQ(outcome_of(submit(kRight)), "AC 100");
  EXPECT_EQ(server.get("/v1/submissions/" + id).json()["waits_for"], "rare");
  install_rare(other.line);
  other.start(nats, {"-j", "1"});
  EXPECT_EQ(outcome_of(id), "AC 100");
}

INSTANTIATE_TEST_SUITE_P(Judged, Queueing, testing::Bool(),
                         [](const auto& each) { return each.param ? "ByWorkers" : "ByTheServer"; });
INSTANTIATE_TEST_SUITE_P(Judged, QueueingForWorkers, testing::Values(true));

using ChangedProblems = Served;

TEST_F(ChangedProblems, ArePickedUpWithoutARestart) {
  server.line.files.write_all("", {{"problems/far.yaml", "tests: [{files: far.in}]"},
                                   {"problems/far.in", "1\n"},
                                   {"problems/far.ans", "2\n"},
                                   {"problems/gone.yaml", kTwiceProblem},
                                   {"problems/broken/judge.yaml", kTwiceProblem}});
  server.start();
  const std::string before = submit(kRight);
  EXPECT_EQ(outcome_of(before), "AC 100");
  server.line.files.write_all(
      "problems", {{"twice/judge.yaml", replace_all(kTwiceProblem, "answer: 6", "answer: 5")},
                   {"far.in", "2\n"},
                   {"new.yaml", kTwiceProblem},
                   {"broken/judge.yaml", "tests: ["}});
  fs::remove(server.line.files / "problems/gone.yaml");
  for (const char* line :
       {"new revision of twice", "new revision of far", "serving the problem new",
        "no longer serving the problem gone", "broken is served as it was before"})
    server.daemon().await_log(line);
  EXPECT_THAT(column(server.get("/v1/problems").json()["problems"], "id"),
              ElementsAre("broken", "far", "new", "twice"));
  EXPECT_EQ(outcome_of(submit(kRight)), "WA 60");
  EXPECT_EQ(outcome_of(server.submit("broken", "a.sh", kRight)), "AC 100");
  EXPECT_EQ(outcome_of(before), "AC 100");
}

}  // namespace
}  // namespace judge::test

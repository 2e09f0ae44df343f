#include "base/base64.hpp"
#include "server/fixture.hpp"
#include "support/cluster.hpp"

namespace judge::test {
namespace {

/// A data folder that the first release wrote, and what that server answered. record.py beside it
/// says what it holds.
class ReleasedData : public Served {
 protected:
  ReleasedData() {
    const fs::path folder = source_folder() / "tests/server/released/1-whole";
    fs::copy(folder / "data", server.line.files / "data", fs::copy_options::recursive);
    facts = Json::parse(read_whole(open_file(folder / "facts.json")));
    server.token = facts["tokens"]["teacher"];
    server.inspect = nullptr;  // Judge0's routes are not in the document
  }

  void expect_same_answers() const {
    for (const auto& answer : facts["answers"].items())
      EXPECT_EQ(server.get(answer.key()).json(), answer.value()) << answer.key();
  }

  void expect_waiting_work_to_end() const {
    for (const Json& each : facts["waiting"]) EXPECT_EQ(outcome_of(each["id"]), "AC 100");
    const std::string run = "/submissions/" + facts["waiting_judge0"].get<std::string>();
    EXPECT_TRUE(eventually([&] { return server.get(run).json()["stdout"] == "waited"; }));
  }

  /// Without times and messages, which may differ.
  static Json marks_of(const Json& submission) {
    const Json& report = submission.at("result").at("submissions").at(0);
    Json marks{submission["revision"], report["verdict"], report["score"], report["max_score"]};
    for (const Json& test : report["tests"]) marks.push_back({test["name"], test["verdict"]});
    marks.push_back(report["tests"].at(0).value("output", ""));
    return marks;
  }

  void expect_same_marks_when_rejudged() const {
    for (const Json& each : facts["finished"]) {
      if (each["form"]["problem"] == "far") continue;  // its folder is gone
      const std::string target = "/v1/submissions/" + each["id"].get<std::string>();
      ASSERT_EQ(server.post(target + "/rejudge", {}).status, 202);
      EXPECT_EQ(server.await(each["id"])["run"], 2);
      EXPECT_EQ(marks_of(server.get(target + "?view=full").json()),
                marks_of(facts["answers"][target + "?view=full"]))
          << each["form"];
    }
  }

  Json facts;
};

TEST_F(ReleasedData, OpensWholeAndGivesTheSameAnswers) {
  // This brings the schema up, and leaves the rest to the server.
  EXPECT_THAT(server.line.run({"token", "list", "--data", "data"}).out, HasSubstr("학생"));
  server.start();
  expect_same_answers();
  expect_waiting_work_to_end();
  EXPECT_THAT(server.get("/v1/problems/korean/files/hand.svg").body, HasSubstr("<svg"));
  server.stop(SIGTERM);
  server.start({"--encoding", "shift_jis"});
  expect_same_answers();

  server.token = facts["tokens"]["학생"];
  for (const Json& each : facts["finished"]) {
    const Json& form = each["form"];
    const std::string source = "/v1/submissions/" + each["id"].get<std::string>() + "/source";
    EXPECT_EQ(form["source_base64"], to_base64(server.get(source).body));
    if (form["file_name"] == "인사.py") {
      EXPECT_EQ(server.get(source + "?decoded=true").body, "# 인사\nprint(\"안녕\")\n");
    }
    if (form["problem"] == "far") continue;
    const server::http::Fields key{{"Idempotency-Key", each["key"].get<std::string>()}};
    EXPECT_EQ(server.send({"POST", "/v1/submissions", key, form.dump()}).json()["id"], each["id"]);
  }
  server.token = facts["tokens"]["gone"];
  EXPECT_EQ(server.get("/v1/me").status, 401);
}

TEST_F(ReleasedData, KeepsItsResultsWhenRejudgedAndNothingNewIsGuessed) {
  server.start();
  expect_same_marks_when_rejudged();
  const Json first = server.post("/v1/submissions", facts["finished"][0]["form"]).json();
  EXPECT_EQ(outcome_of(first["id"]), "WA 0");
  server.stop(SIGTERM);
  server.start();
  server.post("/v1/submissions/" + first["id"].get<std::string>() + "/rejudge", {});
  EXPECT_EQ(outcome_of(first["id"]), "WA 0");
}

TEST_F(ReleasedData, AProblemThatCannotBeConvertedIsTriedAgainAtTheNextStart) {
  const std::string revision = facts["answers"]["/v1/problems/korean"]["revision"];
  const fs::path snapshot = server.line.files / "data/files" / revision.substr(0, 2) / revision;
  fs::rename(snapshot, server.line.files / "aside");
  server.start();
  EXPECT_THAT(server.daemon().log(), HasSubstr("cannot convert the stored revision " + revision));
  server.stop(SIGTERM);
  fs::rename(server.line.files / "aside", snapshot);
  server.start();
  expect_same_marks_when_rejudged();
}

TEST_F(ReleasedData, KeepsItsResultsOnAWorkerWithAnotherEncoding) {
  if (TestNats::find().empty()) GTEST_SKIP() << "nats-server is not installed";
  TestNats nats;
  TestWorker worker;
  nats.start();
  server.start({"--nats", nats.url()});
  worker.line.environment["JUDGE_TOKEN"] = facts["tokens"]["worker"];
  worker.start(nats, {"--server", server.url(), "--encoding", "shift_jis"});
  expect_waiting_work_to_end();
  expect_same_marks_when_rejudged();
}

}  // namespace
}  // namespace judge::test

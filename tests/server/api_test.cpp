#include <gtest/gtest-spi.h>

#include "base/base64.hpp"
#include "base/escape.hpp"
#include "execute/worker_pool.hpp"
#include "server/fixture.hpp"
#include "support/zip.hpp"

namespace judge::test {
namespace {

using Api = Served;

Json form(const Json& changes = Json::object()) {
  Json body{{"problem", "twice"}, {"language", "bash"}, {"source", kRight}};
  body.merge_patch(changes);
  return body;
}

TEST_F(Api, DescribesAProblemWithItsSamplesAlone) {
  server.start();
  const Answer answer = server.get("/v1/problems/twice");
  EXPECT_EQ(
      answer.json()["samples"],
      Json::parse(R"([{"name": "samples/01", "input": "1\n", "answer": "2\n", "is_cut": false}])"));
  EXPECT_EQ(answer.json()["max_score"], 100);
  EXPECT_EQ(answer.json()["test_count"], 3);
  EXPECT_THAT(answer.body, AllOf(Not(HasSubstr("1212121212121")), Not(HasSubstr("2424242424242"))));
}

TEST_F(Api, TakesOutputsOnlyForAnOutputOnlyProblem) {
  server.line.files.write("problems/outputs/judge.yaml",
                          std::string(kTwiceProblem) + "output_only: true");
  server.start();
  const auto send = [&](const std::string& problem, const char* name, const std::string& bytes) {
    return server
        .post("/v1/submissions?wait=true",
              {{"problem", problem}, {"file_name", name}, {"source_base64", to_base64(bytes)}})
        .json();
  };
  const std::string archive = zip_of({{"samples/01.out", "2"}, {"small/01.out", "6"}});
  const Json zipped = send("outputs", "mine.zip", archive);
  EXPECT_EQ(zipped["score"], 40) << zipped;
  EXPECT_EQ(
      server.get("/v1/submissions/" + zipped["id"].get<std::string>() + "/source?decoded=true")
          .body,
      archive);
  EXPECT_EQ(send("outputs", "large-01.out", "2424242424242")["score"], 60);
  EXPECT_EQ(send("outputs", "a.sh", kRight)["score"], 100);
  EXPECT_EQ(send("outputs", "mine.zip", archive.substr(0, 50))["verdict"], "CE");
  EXPECT_EQ(send("twice", "mine.zip", archive)["field"], "language");
}

TEST_F(Api, HidesWhatAHiddenTestSaysOnEveryPath) {
  server.token = server.add_token("teacher", "admin");
  server.start();
  const std::string crashes = "read n; echo $n >&2; ((n < 9)) && echo $((2 * n))";
  for (const std::string& script : {std::string(kWrongOnLarge), crashes}) {
    const Answer first = server.post("/v1/submissions?wait=true", form({{"source", script}}));
    const std::string path = first.headers.at("location");
    for (const std::string& text :
         {first.body, server.get(path).body, server.get(path + "/result").body,
          server.get(path + "/events").body, server.get("/v1/submissions").body}) {
      EXPECT_THAT(text, AllOf(HasSubstr("40"), Not(HasSubstr("1212121212121")),
                              Not(HasSubstr("2424242424242"))));
    }
    EXPECT_EQ(first.json()["result"]["submissions"][0]["message"],
              script == crashes ? "large/01: run-time error" : "large/01: wrong answer");
    EXPECT_THAT(server.get(path + "/result?view=full").body, HasSubstr("1212121212121"));
  }
}

TEST_F(Api, ExplainsAFailedSampleAndACompileError) {
  server.start();
  const Json wrong = server.await(submit("echo oops >&2; echo 7"))["result"]["submissions"][0];
  EXPECT_EQ(wrong["message"], "samples/01: line 1, token 1: expected 2, got 7");
  EXPECT_EQ(wrong["tests"][0]["output"], "7\n");
  EXPECT_EQ(wrong["tests"][0]["error_output"], "oops\n");
  const Json broken = server.await(server.submit("twice", "내 답.c", "int main( {"));
  EXPECT_EQ(broken["verdict"], "CE");
  EXPECT_THAT(broken["result"]["submissions"][0]["compile_log"], HasSubstr("내 답.c:1:"));
}

TEST_F(Api, ABrokenCheckerIsAJudgeErrorThatQuotesNothing) {
  server.line.files.write_all("problems/broken",
                              {{"judge.yaml",
                                "checker: {program: check.sh, protocol: testlib}\ntests: [{input: "
                                "1212121212121, answer: 1}]"},
                               {"check.sh", "cat \"$1\" >&2; exit 3"}});
  server.start();
  const std::string id = server.submit("broken", "a.sh", kRight);
  EXPECT_THAT(server.await(id).dump(), AllOf(HasSubstr("\"JE\""), HasSubstr("no fault of yours"),
                                             Not(HasSubstr("1212121212121"))));
  EXPECT_THAT(server.get("/v1/submissions/" + id + "?view=full").body, HasSubstr("1212121212121"));
  server.daemon().await_log("judge error: submission " + id);
}

TEST_F(Api, AMissingLanguageIsAwaitedAndTheLogNamesItsPackage) {
  server.line.files.write("config/languages.yaml",
                          "languages:\n  bash: {tools: {bash: {find: [no-such-shell]}}}");
  server.start();
  const std::string id = submit(kRight);
  server.daemon().await_log("apt-get install bash");
  EXPECT_THAT(follow(id).read_until("waits_for"), HasSubstr(R"("waits_for":"bash")"));
  const Json languages = server.get("/v1/languages").json()["languages"];
  for (const Json& language : languages) {
    if (language["id"] == "bash" || language["id"] == "c") {
      EXPECT_EQ(language["available"], language["id"] == "c");
    }
  }
}

TEST_F(Api, TakesASourceAsItWasSavedAndGivesItBack) {
  server.start();
  const std::string saved = encode("# 두 배\r\nprint(2 * int(input()))\r\n", "UTF-16");
  const Json submission =
      server
          .post(
              "/v1/submissions?wait=true",
              {{"problem", "twice"}, {"file_name", "-A b.PY"}, {"source_base64", to_base64(saved)}})
          .json();
  EXPECT_EQ(submission["verdict"], "AC");
  EXPECT_EQ(submission["language"], "python");
  EXPECT_EQ(server.get("/v1/submissions/" + submission["id"].get<std::string>() + "/source").body,
            saved);
}

TEST_F(Api, RefusesABadFormByNameAndStoresNothing) {
  server.start();
  const std::vector<std::pair<Json, std::string>> cases{
      {{{"problem", nullptr}}, "problem: give"},
      {{{"source", nullptr}}, "source: give"},
      {{{"source_base64", "QQ=="}}, "source: give"},
      {{{"source", nullptr}, {"source_base64", "?"}}, "not Base64"},
      {{{"source", 1}}, "must be a string"},
      {{{"langauge", "c"}}, "did you mean \"language\""},
      {{{"language", "pyton"}}, "python"},
      {{{"language", "script"}}, "is for folders"},
      {{{"language", nullptr}, {"file_name", "a.docx"}}, "language: give"},
      {{{"file_name", "../a.sh"}}, "file_name: give"},
      {{{"file_name", ".."}}, "file_name: give"},
      {{{"file_name", "a\x1b.sh"}}, "file_name: give"}};
  for (const auto& [change, fault] : cases) {
    const Answer answer = server.post("/v1/submissions", form(change));
    EXPECT_EQ(answer.status, 422) << change;
    EXPECT_THAT(answer.json()["error"], HasSubstr(fault));
  }
  Json crowd;
  for (int i = 0; i <= 1000; ++i) crowd[std::to_string(i)] = 0;
  for (const std::string& body :
       Words{"", "[]", "{\"a\": \"\xff\"}", "{\"a\":" + repeat("[", 100'000), crowd.dump()}) {
    EXPECT_EQ(server.send({"POST", "/v1/submissions", {}, body}).json()["code"], "bad-json");
  }
  EXPECT_EQ(server.post("/v1/submissions?wait=maybe", form()).status, 400);
  EXPECT_EQ(server.post("/v1/submissions", form({{"problem", "thrice"}})).status, 404);
  EXPECT_THAT(server.get("/v1/submissions").json()["submissions"], IsEmpty());
}

TEST_F(Api, AKeyMakesOneSubmissionEvenFromManyThreadsAndAfterARestart) {
  server.start();
  const auto send = [&](const Json& body) {
    return server.send({"POST", "/v1/submissions", {{"Idempotency-Key", "k"}}, body.dump()});
  };
  const auto check = std::exchange(server.inspect, nullptr);
  std::vector<Answer> answers(8);
  execute::WorkerPool(8).for_each(answers.size(),
                                  [&](std::size_t i) { answers[i] = send(form()); });
  server.inspect = check;
  EXPECT_EQ(std::ranges::count(answers, 201, &Answer::status), 1);
  server.stop(SIGKILL);
  server.start();
  answers.push_back(send(form()));
  EXPECT_EQ(answers.back().status, 200);
  for (const Answer& answer : answers) EXPECT_EQ(answer.json()["id"], answers[0].json()["id"]);
  EXPECT_EQ(send(form({{"source", "other"}})).json()["code"], "key-reused");
  EXPECT_EQ(server.get("/v1/submissions").json()["submissions"].size(), 1);
}

TEST_F(Api, PagesMissNothingWhileMoreArrives) {
  for (const char* id : {"p10", "p2", "한글 #1"})
    server.line.files.write("problems/" + std::string(id) + ".yaml", kTwiceProblem);
  server.start();
  const auto walk = [&](const std::string& kind, const std::string& filter) {
    Words ids;
    for (std::string cursor;;) {
      const Json page = server.get(join({"/v1/", kind, "?limit=2", filter, cursor}, "")).json();
      std::ranges::copy(column(page[kind], "id"), std::back_inserter(ids));
      if (page["next"].is_null()) return ids;
      cursor = "&cursor=" + percent_encode(page["next"].get<std::string>());
      server.submit("한글 #1", "a.sh", kRight);
    }
  };
  EXPECT_THAT(walk("problems", ""), ElementsAre("p2", "p10", "twice", "한글 #1"));
  Words newest_first;
  for (int i = 0; i < 5; ++i) newest_first.insert(newest_first.begin(), submit(kRight));
  EXPECT_EQ(walk("submissions", "&problem=twice"), newest_first);
  for (const std::string& id : newest_first) server.await(id);
  EXPECT_THAT(walk("submissions", "&problem=twice&status=queued"), IsEmpty());
  EXPECT_EQ(walk("submissions", "&problem=twice&status=finished&owner=local"), newest_first);
  for (const char* query : {"limit=0", "limit=501", "cursor=x", "status=done"})
    EXPECT_EQ(server.get("/v1/submissions?" + std::string(query)).status, 400) << query;
}

TEST_F(Api, TellsOfEachTestAsItEndsAndTellsLatecomersTheSame) {
  server.start();
  const std::string id = submit(kWaitsOnSmall);
  RawSocket early = follow(id);
  EXPECT_THAT(early.read_until("samples/01"), Not(HasSubstr("small/01")));
  RawSocket halfway = follow(id);
  halfway.read_until("samples/01");
  wake(server.daemon());
  early.read_until();
  RawSocket late = follow(id);
  for (RawSocket* socket : {&early, &halfway, &late}) {
    Words streamed;
    for (const auto& [name, data] : events_in(socket->read_until())) {
      contract.expect_valid(
          name == "status" ? "SubmissionSummary" : (name == "test" ? "Test" : "Submission"), data);
      if (name == "status") streamed.clear();
      streamed.push_back(data.value("name", name));
    }
    EXPECT_THAT(streamed, ElementsAre("status", "samples/01", "small/01", "large/01", "result"));
  }
}

TEST_F(Api, RejudgingUsesTheNewRevisionAndNotBefore) {
  server.start({"-j", "1"});
  upload("own", "tests: [{input: 1, answer: 3}]");
  const std::string early = server.submit("own", "a.sh", kRight);
  EXPECT_EQ(outcome_of(early), "WA 0");
  const std::string blocker = submit(kWaitsOnSmall);
  const std::string waiting = server.submit("own", "a.sh", kRight);
  upload("own", "tests: [{input: 1, answer: 2}]");
  EXPECT_EQ(outcome_of(early), "WA 0");

  EXPECT_EQ(server.post("/v1/problems/own/rejudge", {}).json()["queued"], 2);
  EXPECT_EQ(server.post("/v1/problems/own/rejudge", {}).json()["queued"], 0);
  const Json queued = server.post("/v1/submissions/" + early + "/rejudge", {}).json();
  EXPECT_EQ(queued["run"], 2);
  EXPECT_EQ(queued["result"], nullptr);
  wake(server.daemon());
  for (const std::string& id : {early, blocker, waiting}) EXPECT_EQ(outcome_of(id), "AC 100");
  EXPECT_EQ(server.await(waiting)["revision"], server.get("/v1/problems/own").json()["revision"]);
}

TEST_F(Api, CountsInPrometheusFormat) {
  server.start();
  for (const char* script : {kRight, kRight, kWrongOnLarge}) server.await(submit(script));
  const std::string text = server.get("/metrics").body;
  for (const char* line :
       {"judge_submissions_queued 0", "judge_submissions_total{kind=\"grade\"} 3",
        "judge_results_total{verdict=\"AC\"} 2", "judge_results_total{verdict=\"JE\"} 0",
        "judge_judging_seconds_bucket{le=\"+Inf\"} 3", "judge_turnaround_seconds_count 3",
        "judge_http_responses_total{status=\"201\"} 3"}) {
    EXPECT_THAT(split(text, '\n'), testing::Contains(line));
  }
  EXPECT_THAT(split(trim(text), '\n'),
              Each(testing::MatchesRegex(
                  R"(# (HELP|TYPE) judge_\w+ .+|judge_\w+(\{\w+="[^"]+"\})? [-0-9.e]+)")));
}

TEST_F(Api, GivesEveryResponseThatItsDocumentNames) {
  server.line.files.write_all("problems/pdf",
                              {{"judge.yaml", kTwiceProblem}, {"statement.pdf", "%PDF"}});
  server.start({"-j", "1", "--queue-limit", "2"});
  EXPECT_EQ(server.get("/openapi.json").json(), contract.document());
  for (const char* path :
       {"/health", "/metrics", "/v1/me", "/v1/languages", "/v1/problems",
        "/v1/problems/pdf/files/statement.pdf", "/v1/files/none", "/v1/submissions"})
    server.get(path);
  server.get("/v1/files/" + server.get("/v1/problems/twice").json()["revision"].get<std::string>());
  for (const char* id : {"own", "own", "twice"}) upload(id, kTwiceProblem);
  upload("own", "tests: []");
  for (const std::string id : {"twice", "none"}) {
    for (const char* rest : {"", "/files/none"}) server.get("/v1/problems/" + id + rest);
    server.post("/v1/problems/" + id + "/rejudge", {});
  }
  for (const std::string id : {"own", "own", "twice"})
    server.send({"DELETE", "/v1/problems/" + id});

  submit(kWaitsOnSmall);
  for (const Json& body : {form(), form(), form({{"problem", "none"}}), form({{"source", "x"}})})
    server.send({"POST", "/v1/submissions", {{"Idempotency-Key", "k"}}, body.dump()});
  server.post("/v1/submissions", form());
  const std::string id = server.get("/v1/submissions").json()["submissions"][0]["id"];
  server.get("/v1/submissions/" + id + "/result");
  const std::string job = "/v1/jobs/" + id + "/1";
  server.post(job + "/claim", {});
  server.post(job + "/tests", {{"tests", Json::array()}});
  wake(server.daemon());
  const Json result = server.await(id)["result"];
  server.post(job + "/claim", {});
  const Json late{{"version", 1},   {"verdict", "WA"}, {"score", 0},
                  {"max_score", 0}, {"seconds", 0},    {"document", result.dump()}};
  EXPECT_EQ(server.send({"PUT", job + "/result", {}, late.dump()}).json()["stored"], false);
  EXPECT_EQ(outcome_of(id), "AC 100");
  server.send(
      {.target = "/v1/submissions/" + id + "/events", .headers = {{"Last-Event-ID", "result-1"}}});
  for (const std::string& path : {"/v1/submissions/" + id, std::string("/v1/submissions/none")}) {
    for (const char* rest : {"", "/result", "/source", "/events"}) server.get(path + rest);
    server.post(path + "/rejudge", {});
  }

  std::set<std::string> described = contract.described("");
  described.erase("getHealth 503");  // it takes a queue that is down, as in the tests of NATS
  EXPECT_EQ(contract.seen(), described);
}

TEST_F(Api, TheContractCatchesADifference) {
  const Json schema = contract.document()["components"]["schemas"]["Error"];
  EXPECT_EQ(ApiContract::faults(schema, {{"error", "a"}, {"code", "b"}}), "");
  EXPECT_THAT(ApiContract::faults(schema, {{"error", "a"}}), HasSubstr("code"));
  EXPECT_NONFATAL_FAILURE(contract.expect_valid("Error", {{"error", "a"}, {"code", "b"}, {"c", 1}}),
                          "'c'");
}

}  // namespace
}  // namespace judge::test

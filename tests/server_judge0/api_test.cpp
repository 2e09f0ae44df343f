#include <csignal>

#include "base/base64.hpp"
#include "support/expect.hpp"
#include "support/service.hpp"

namespace judge::test {
namespace {

using Json = nlohmann::json;

Json bash_script(const std::string& source) {
  return {{"language_id", 46}, {"source_code", source}};
}

class Judge0Api : public testing::Test {
 protected:
  [[nodiscard]] std::string create(const Json& submission) const {
    return server.post("/submissions", submission).json().at("token");
  }

  [[nodiscard]] int status_of(const std::string& token) const {
    return server.get("/submissions/" + token + "?fields=status_id").json().at("status_id");
  }

  [[nodiscard]] Answer remove(const std::string& token) const {
    return server.send({.method = "DELETE", .target = "/submissions/" + token});
  }

  static void expect(const Answer& answer, int status, const Json& body) {
    EXPECT_EQ(answer.status, status);
    EXPECT_EQ(answer.json(), body);
  }

  static void expect_error(const Answer& answer, const std::string& words) {
    expect(answer, 400, {{"error", words}});
  }

  TestServer server;
};

TEST_F(Judge0Api, ASubmissionIsCreatedPolledAndDeleted) {
  server.start();
  const Answer created = server.post("/submissions", bash_script("echo hello"));
  EXPECT_EQ(created.status, 201);
  ASSERT_EQ(created.json().size(), 1U);
  const std::string token = created.json().at("token");
  // The official SDK holds a token as a UUID of version 4, and parses times in this form.
  EXPECT_THAT(token, testing::MatchesRegex(
                         "[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}"));
  ASSERT_TRUE(eventually([&] { return status_of(token) == 3; }));
  const Json all = server.get("/submissions/" + token + "?fields=*").json();
  EXPECT_THAT(all.at("finished_at").get<std::string>(),
              testing::MatchesRegex("[0-9-]{10}T[0-9:]{8}\\.[0-9]{3}Z"));
  EXPECT_EQ(all.at("stdout"), "hello\n");
  EXPECT_EQ(all.at("source_code"), "echo hello");
  EXPECT_EQ(all.at("language"), (Json{{"id", 46}, {"name", "Bash"}}));
  EXPECT_GT(all.at("memory"), 0);
  // Some clients end each path with a slash, and name a type for the body that they do not send.
  EXPECT_EQ(server
                .send({.target = "/submissions/" + token + "/",
                       .headers = {{"Content-Type", "application/json"}}})
                .status,
            200);

  EXPECT_EQ(remove(token).json().at("stdout"), "aGVsbG8K\n");
  expect(server.get("/submissions/" + token), 404, {{"status", 404}, {"error", "Not Found"}});
}

TEST_F(Judge0Api, WaitsForParametersInAnyPlaceAndEncoding) {
  server.start();
  expect(server.post("/submissions/?wait=true&fields=stdout,status&stdin=query",
                     {{"language_id", "46"},
                      {"source_code", "cat"},
                      {"stdin", "body"},
                      {"expected_output", "body"}}),
         201, {{"stdout", "query"}, {"status", {{"id", 4}, {"description", "Wrong Answer"}}}});
  expect(server.send({.method = "POST",
                      .target = "/submissions",
                      .headers = {{"Content-Type", "application/x-www-form-urlencoded"}},
                      .body = "language_id=46&source_code=echo+1%2B1&wait=true&fields=stdout"}),
         201, {{"stdout", "1+1\n"}});

  const std::string binary = "printf '\\xfe'";
  expect(server.post("/submissions?wait=true&base64_encoded=true&fields=stdout",
                     bash_script(to_base64(binary))),
         201, {{"stdout", "/g==\n"}});
  const Answer unshown = server.post("/submissions?wait=true", bash_script(binary));
  EXPECT_EQ(unshown.status, 201);
  const std::string words = unshown.json().at("error");
  EXPECT_THAT(words, HasSubstr("this submission cannot be converted to UTF-8"));
  expect_error(server.get("/submissions/" + unshown.json().at("token").get<std::string>()), words);

  expect(server.post("/submissions", {{"language_id", 46}}), 422,
         {{"source_code", {"can't be blank"}}});
  expect_error(server.post("/submissions?fields=nothing", bash_script("true")),
               "invalid fields: [nothing]");
  EXPECT_EQ(server.get("/submissions?fields=token").json().at("/meta/total_count"_json_pointer), 4);
}

TEST_F(Judge0Api, BatchesAndPagesKeepTheirOrder) {
  server.start();
  const auto batch = [&](const std::vector<Json>& submissions) {
    return server.post("/submissions/batch", {{"submissions", submissions}});
  };
  const Answer created = batch({bash_script("echo 1"), bash_script(""), bash_script("echo 2")});
  EXPECT_EQ(created.status, 201);
  EXPECT_EQ(created.json().at(1), (Json{{"source_code", {"can't be blank"}}}));
  const std::string first = created.json().at(0).at("token");
  const std::string second = created.json().at(2).at("token");
  ASSERT_TRUE(eventually([&] { return status_of(first) == 3 && status_of(second) == 3; }));
  expect(server.get("/submissions/batch?fields=stdout&tokens=" + second + ",unknown," + first), 200,
         R"({"submissions": [{"stdout": "2\n"}, null, {"stdout": "1\n"}]})"_json);
  expect(server.get("/submissions?fields=stdout&per_page=1&page=2"), 200,
         R"({"submissions": [{"stdout": "1\n"}], "meta": {"current_page": 2, "next_page": null,
             "prev_page": 1, "total_pages": 2, "total_count": 2}})"_json);

  EXPECT_EQ(batch({bash_script(""), 7}).status, 422);
  expect_error(batch({}), "there should be at least one submission in a batch");
  expect_error(batch(std::vector(21, bash_script("true"))),
               "number of submissions in a batch should be less than or equal to 20");
  expect_error(server.get("/submissions/batch"),
               "there should be at least one submission in a batch");
  expect_error(server.get("/submissions?page=-4"), "invalid page: -4");
}

TEST_F(Judge0Api, AnUnfinishedSubmissionShowsItsPlaceAndFillsTheQueue) {
  server.start({"--jobs", "1", "--queue-limit", "2"});
  const std::string running = create(bash_script("sleep 99"));
  ASSERT_TRUE(eventually([&] { return status_of(running) == 2; }));
  const std::string waiting = create(bash_script("sleep 99"));
  EXPECT_EQ(status_of(waiting), 1);
  expect_error(remove(waiting), "submission cannot be deleted because its status is 1 (In Queue)");
  expect(server.get("/workers"), 200,
         R"([{"queue": "1.13.1", "size": 1, "available": 1, "idle": 0, "working": 1, "paused": 0,
              "failed": 0}])"_json);
  const Answer refused =
      server.post("/submissions/batch", {{"submissions", std::vector(2, bash_script("true"))}});
  EXPECT_EQ(refused.status, 503);
  EXPECT_EQ(refused.json().at("error"), "queue is full");
  server.stop(SIGKILL);
}

TEST_F(Judge0Api, ASubmitterSeesOnlyTheirOwn) {
  const std::string ann = server.add_token("ann", "submitter");
  const std::string bob = server.add_token("bob", "submitter");
  const std::string admin = server.add_token("root", "admin");
  server.start();
  const auto count = [&] { return server.get("/submissions").json().at("submissions").size(); };
  const auto check = [&](const std::string& target) {
    return server.send({.method = "POST", .target = target}).status;
  };
  EXPECT_EQ(server.get("/languages").status, 401);
  EXPECT_EQ(check("/authenticate?X-Auth-Token=" + ann), 200);
  server.token = ann;
  const std::string token =
      server.post("/submissions?wait=true", bash_script("true")).json().at("token");
  EXPECT_EQ(count(), 1U);
  EXPECT_EQ(check("/authorize"), 403);
  EXPECT_EQ(remove(token).status, 403);
  server.token = bob;
  EXPECT_EQ(server.get("/submissions/" + token).status, 404);
  expect(server.get("/submissions/batch?tokens=" + token), 200, R"({"submissions": [null]})"_json);
  EXPECT_EQ(count(), 0U);
  server.token = admin;
  EXPECT_EQ(count(), 1U);
  EXPECT_EQ(check("/authorize"), 200);
  EXPECT_EQ(remove(token).status, 200);
}

TEST_F(Judge0Api, OurOwnSubmissionsAreNotVisible) {
  server.line.files.write_all("problems/echo", {{"1.in", "1\n"}, {"1.ans", "1\n"}});
  server.start();
  const std::string id = server.submit("echo", "a.sh", "cat");
  EXPECT_EQ(server.await(id).at("id"), id);
  EXPECT_EQ(server.get("/submissions/" + id).status, 404);
  EXPECT_EQ(remove(id).status, 404);
  EXPECT_THAT(server.get("/submissions").json().at("submissions"), IsEmpty());
}

TEST_F(Judge0Api, TellsClientsWhatTheyReadBeforeSubmitting) {
  server.line.files.write("config/languages.yaml", R"(
languages:
  lua: {extensions: [.lua], tools: {no-such-lua: {}}, run: "{no-such-lua} {src}/{entry}"}
  php: {like: bash}
)");
  server.start();
  // The official SDK picks its table of languages by the version, and needs each of the settings.
  EXPECT_EQ(server.get("/about").json().at("version"), "1.13.1");
  const Json config = server.get("/config_info").json();
  EXPECT_EQ(config.size(), 39U);
  EXPECT_EQ(config.at("max_max_file_size"), 4096);
  EXPECT_EQ(config.at("enable_callbacks"), false);
  EXPECT_EQ(server.get("/statuses").json().back(),
            (Json{{"id", 14}, {"description", "Exec Format Error"}}));

  std::vector<int> offered;
  for (const Json& language : server.get("/languages").json()) offered.push_back(language.at("id"));
  EXPECT_THAT(offered, AllOf(testing::IsSupersetOf({43, 44, 46, 50, 52, 54, 68, 71, 89}),
                             Not(testing::Contains(testing::AnyOf(64, 72)))));
  EXPECT_EQ(server.get("/languages/all").json().size(), 47U);
  EXPECT_EQ(server.get("/languages/54").json().at("source_file"), "main.cpp");
  EXPECT_EQ(server.get("/languages/64").json().at("is_archived"), true);
  EXPECT_EQ(server.get("/languages/90").status, 404);

  const Json missing =
      server.post("/submissions?wait=true", {{"language_id", 64}, {"source_code", "x"}}).json();
  EXPECT_EQ(missing.at("status"), (Json{{"id", 13}, {"description", "Internal Error"}}));
  EXPECT_THAT(missing.at("message").get<std::string>(), HasSubstr("no-such-lua is not on PATH"));
  server.daemon().await_log("no-such-lua is not on PATH");
}

}  // namespace
}  // namespace judge::test

#include <list>

#include "server/api/rate_limiter.hpp"
#include "server/fixture.hpp"

namespace judge::test {
namespace {

using Guards = Served;

constexpr auto kPostStart = "POST /v1/submissions HTTP/1.1\r\nHost: localhost\r\n";

TEST_F(Guards, AnotherAddressNeedsTokensAndASandbox) {
  const Finished open = server.line.run({"serve", "--listen", "0.0.0.0:0"});
  EXPECT_EQ(open.exit_code, 2);
  EXPECT_THAT(open.err, HasSubstr("judge token add"));
  EXPECT_FALSE(fs::exists(server.line.files / "judge-data"));
  std::ignore = server.add_token("teacher", "admin");
  EXPECT_THAT(
      server.line.run({"serve", "--listen", "[::]:0", "--data", "data", "--no-sandbox"}).err,
      HasSubstr("--no-sandbox would"));
}

TEST_F(Guards, EachOperationNeedsTheRoleThatItsDocumentNames) {
  std::map<std::string, std::string> tokens{{"nobody", ""}, {"stranger", "judge_00"}};
  for (const char* role : {"submitter", "admin", "worker"})
    tokens[role] = server.add_token(role, role);
  const std::map<std::string, std::string> allowed{
      {"public", "nobody stranger submitter admin worker"},
      {"any", "submitter admin worker"},
      {"submitter", "submitter admin"},
      {"admin", "admin"},
      {"worker", "worker"}};
  server.start();
  for (const auto& path : contract.document()["paths"].items()) {
    for (const auto& operation : path.value().items()) {
      std::string method = operation.key();
      for (char& letter : method) letter = static_cast<char>(std::toupper(letter));
      for (const auto& [who, token] : tokens) {
        server.token = token;
        const int status =
            server.send({method, substitute(path.key(), {{"{", ""}, {"}", ""}})}).status;
        const bool may = allowed.at(operation.value()["x-access"]).find(who) != std::string::npos;
        const int refusal = who == "nobody" || who == "stranger" ? 401 : 403;
        EXPECT_EQ(status == 401 || status == 403 ? status : 0, may ? 0 : refusal)
            << who << ' ' << method << ' ' << path.key();
      }
    }
  }
}

TEST_F(Guards, ASubmitterSeesOnlyTheirOwn) {
  const std::string first = server.add_token("first", "submitter");
  const std::string second = server.add_token("second", "submitter");
  server.start();
  Words ids;
  for (const std::string& token : {first, second}) {
    server.token = token;
    const Json body{{"problem", "twice"}, {"language", "bash"}, {"source", kRight}};
    ids.push_back(server.send({"POST", "/v1/submissions", {{"Idempotency-Key", "k"}}, body.dump()})
                      .json()["id"]);
  }
  EXPECT_THAT(column(server.get("/v1/submissions").json()["submissions"], "id"),
              ElementsAre(ids[1]));
  EXPECT_EQ(server.get("/v1/submissions?owner=first").status, 403);
  for (const char* rest : {"", "/result", "/source", "/events"})
    EXPECT_EQ(server.get("/v1/submissions/" + ids[0] + rest).status, 404) << rest;
  for (const char* rest : {"", "/result", "/events"})
    EXPECT_EQ(server.get("/v1/submissions/" + ids[1] + rest + "?view=full").status, 403) << rest;
  server.token = server.add_token("teacher", "admin");
  EXPECT_THAT(column(server.get("/v1/submissions").json()["submissions"], "owner"),
              ElementsAre("second", "first"));
}

TEST_F(Guards, TokensCountAtOnceAndRevokingTheLastOpensNothing) {
  server.start();
  EXPECT_EQ(server.get("/v1/me").json()["has_token"], false);
  const auto token = [&](Words words) {
    words.insert(words.begin(), {"token", "--data", "data"});
    return server.line.run(words);
  };
  const std::string secret(trim(token({"add", "학생 1"}).out));
  EXPECT_EQ(server.get("/v1/me").status, 401);
  server.token = secret;
  EXPECT_EQ(server.get("/v1/me").json()["name"], "학생 1");
  EXPECT_THAT(token({"add", "other", "학생 1"}).err, HasSubstr("revoke it first"));
  EXPECT_THAT(token({"add", "a\x1b"}).err, HasSubstr("cannot be a name"));
  EXPECT_THAT(token({"add", "a", "--role", "admn"}).err, HasSubstr("did you mean \"admin\""));
  EXPECT_THAT(token({"list", "--json"}).each("/tokens", "name"), ElementsAre("학생 1"));
  for (const auto& file : fs::directory_iterator(server.line.files / "data")) {
    EXPECT_EQ(file.status().permissions() & (fs::perms::group_all | fs::perms::others_all),
              fs::perms::none);
    if (file.is_regular_file()) {
      EXPECT_THAT(server.line.files.read(file), Not(HasSubstr(secret)));
    }
  }
  EXPECT_EQ(token({"revoke", "학생 1"}).exit_code, 0);
  EXPECT_EQ(server.get("/v1/me").status, 401);
  server.token.clear();
  EXPECT_EQ(server.get("/v1/me").status, 401);
}

TEST_F(Guards, APageOfAnotherOriginIsRefused) {
  server.start();
  const auto status = [&](const server::http::Fields& headers,
                          const std::string& target = "/v1/me") {
    const Answer answer = server.send({.target = target, .headers = headers});
    EXPECT_FALSE(answer.headers.contains("access-control-allow-origin"));
    return answer.status;
  };
  for (const server::http::Fields& headers : std::vector<server::http::Fields>{
           {{"Origin", "http://site.example"}},
           {{"Origin", "null"}},
           {{"Origin", "http://127.0.0.1:1"}},
           {{"Sec-Fetch-Site", "same-site"}},
           {{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Dest", "document"}},
           {{"Host", "127.0.0.1.site.example"}, {"Sec-Fetch-Site", "same-origin"}}}) {
    EXPECT_EQ(status(headers), 403) << headers.begin()->second;
  }
  EXPECT_EQ(status({{"Origin", server.url()}}), 200);
  EXPECT_EQ(status({{"Host", "localhost:8080"}, {"Sec-Fetch-Site", "same-origin"}}), 200);
  EXPECT_EQ(status({{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Dest", "document"}}, "/health"),
            200);
}

TEST_F(Guards, ALargeBodyIsRefusedBeforeItIsSent) {
  server.start({"--body-limit", "1KiB", "--upload-limit", "2KiB"});
  RawSocket announced(server.port());
  announced.send(kPostStart + std::string("Content-Length: 99999999999\r\n\r\n"));
  EXPECT_THAT(announced.read_until(), AllOf(HasSubstr(" 413 "), HasSubstr("limit of 1 KiB")));
  RawSocket endless(server.port());
  endless.send(kPostStart + std::string("Transfer-Encoding: chunked\r\n\r\n") +
               repeat("100\r\n" + repeat(" ", 256) + "\r\n", 5));
  EXPECT_THAT(endless.read_until(), HasSubstr(" 413 "));
  // A client that reads only when it has sent everything gets the answer too.
  EXPECT_EQ(server.send({"POST", "/v1/submissions", {}, repeat(" ", 20 * kMiB)}).status, 413);
  EXPECT_EQ(upload("p", kTwiceProblem + repeat("\n", 1500)).status, 201);
  EXPECT_EQ(upload("p", kTwiceProblem + repeat("\n", 2048)).status, 413);
  EXPECT_EQ(server.get("/health?" + repeat("a", 20'000)).status, 431);
}

TEST_F(Guards, AFullQueueRefusesUntilItHasRoom) {
  server.start({"-j", "1", "--queue-limit", "2"});
  submit(kWaitsOnSmall);
  const std::string last = submit(kRight);
  const Answer refusal =
      server.post("/v1/submissions", {{"problem", "twice"}, {"language", "c"}, {"source", ""}});
  EXPECT_EQ(refusal.status, 503);
  EXPECT_EQ(refusal.headers.at("retry-after"), "1");
  wake(server.daemon());
  server.await(last);
  EXPECT_EQ(outcome_of(submit(kRight)), "AC 100");
}

TEST_F(Guards, OneCallersRateIsNotAnothers) {
  const std::string hasty = server.add_token("hasty", "submitter");
  const std::string calm = server.add_token("calm", "submitter");
  server.start({"--rate-limit", "1"});
  for (const std::string& token : {hasty, std::string("judge_guess")}) {
    server.token = token;
    EXPECT_TRUE(eventually([&] { return server.get("/v1/me").status == 429; }));
  }
  server.token = calm;
  EXPECT_EQ(server.get("/v1/me").status, 200);
}

TEST(RateLimiter, AllowsABurstAndThenTheRate) {
  server::RateLimiter limiter(10);
  auto now = server::RateLimiter::Clock::time_point() + std::chrono::hours(1);
  const auto allowed = [&] {
    int count = 0;
    for (int i = 0; i < 100; ++i) count += limiter.allows("a", now) ? 1 : 0;
    return count;
  };
  EXPECT_EQ(allowed(), 20);
  now += std::chrono::milliseconds(500);
  EXPECT_EQ(allowed(), 5);
  now += std::chrono::hours(1);
  EXPECT_EQ(allowed(), 20);
}

TEST_F(Guards, AClientThatDripsIsCutOff) {
  server.start({"--client-wait", "1s"});
  RawSocket silent(server.port());
  for (const std::string rest : {"X-Padding: ", "Content-Length: 100000\r\n\r\n"}) {
    RawSocket dripping(server.port());
    dripping.send(kPostStart + rest);
    for (int i = 0; i < 600 && !dripping.has_answer(100); ++i) dripping.send("a");
    ASSERT_TRUE(dripping.has_answer(0));
    EXPECT_THAT(dripping.read_until(), HasSubstr(" 408 "));
  }
  EXPECT_EQ(silent.read_until(), "");
}

TEST_F(Guards, IdleClientsMakeWay) {
  server.start({"--connection-limit", "4", "--client-wait", "100s"});
  std::list<RawSocket> sockets;
  for (int i = 0; i < 8; ++i) sockets.emplace_back(server.port());
  EXPECT_EQ(server.get("/health").status, 200);
  EXPECT_THAT(sockets.front().read_until(), HasSubstr(" 503 "));
}

TEST_F(Guards, ClientsThatWaitLeaveRoomForOthersAndGiveUpTheirPlaceByLeaving) {
  server.start({"--connection-limit", "4", "-j", "1"});
  const std::string id = submit(kWaitsOnSmall);
  const std::string body = R"({"language_id": 46, "source_code": "echo"})";
  std::list<RawSocket> sockets;
  for (int i = 0; i < 2; ++i) sockets.emplace_back(follow(id)).read_until("event: status");
  sockets.emplace_back(server.port())
      .send(
          "POST /submissions?wait=true HTTP/1.1\r\nContent-Type: application/json\r\n"
          "Content-Length: " +
          std::to_string(body.size()) + "\r\n\r\n" + body);
  const auto queued = [&] { return server.get("/health").json().value("queued", -1); };
  ASSERT_TRUE(eventually([&] { return queued() == 1 && status_of(id) == "running"; }));

  const Json form{{"problem", "twice"}, {"language", "bash"}, {"source", kRight}};
  EXPECT_THAT(server.post("/v1/submissions?wait=true", form).body, HasSubstr("are waiting"));
  EXPECT_EQ(queued(), 1);
  sockets.pop_back();
  EXPECT_TRUE(
      eventually([&] { return follow(id).read_until("\r\n").starts_with("HTTP/1.1 200"); }));
}

TEST_F(Guards, BadSettingsNameTheirCure) {
  server.start();
  server.line.files.write("text/judge.db", repeat("not a database\n", 100));
  const std::vector<std::pair<Words, std::string>> cases{
      {{"--listen", "127.0.0.1:99999"}, "--listen: \"127.0.0.1:99999\" is no address"},
      {{"--listen", "127.0.0.1:" + std::to_string(server.port())}, "choose another address"},
      {{"--data", "data"}, "another server is using"},
      {{"--data", "text"}, "restore a backup"},
      {{"--data", "text/judge.db/below"}, "a folder that you can write"},
      {{"--problems", "none"}, "--problems: none does not exist"},
      {{"--queue-limit", "0"}, "--queue-limit: \"0\" is not a whole number"},
      {{"--allow-callback", "http://localhost/x"},
       "--allow-callback: \"http://localhost/x\" is no"},
      {{"--ack-wait", "5s"}, "only with --nats"}};
  for (const auto& [options, hint] : cases) {
    Words command{"serve", "--listen", "127.0.0.1:0"};
    command.insert(command.end(), options.begin(), options.end());
    const Finished result = server.line.run(command);
    EXPECT_EQ(result.exit_code, 2) << hint;
    EXPECT_THAT(result.err, HasSubstr(hint));
  }
}

}  // namespace
}  // namespace judge::test

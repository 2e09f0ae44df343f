#include <csignal>
#include <mutex>

#include "server/http/server.hpp"
#include "support/expect.hpp"
#include "support/service.hpp"

namespace judge::test {
namespace {

/// A site on loopback. It redirects /moved, hangs up on /broken, and leaves /silent
/// without one.
class Receiver {
 public:
  Receiver() {
    server_.start({.admit =
                       [this](const server::http::Request&) {
                         return server::http::Admission{
                             .body_limit = kMiB, .handle = std::bind_front(&Receiver::take, this)};
                       },
                   .before_sending = [](server::http::Response&) {}});
  }
  ~Receiver() { server_.stop(); }

  [[nodiscard]] std::string address() const { return server_.address().text(); }

  std::vector<server::http::Request> requests_for(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    return requests_[path];
  }

 private:
  void take(const server::http::Request& request,
            const std::shared_ptr<server::http::Reply>& reply) {
    const std::scoped_lock lock(mutex_);
    requests_[request.path].push_back(request);
    if (request.path == "/silent") return unanswered_.push_back(reply);
    if (request.path == "/broken") return;
    reply->send({.status = request.path == "/moved" ? 307 : 200,
                 .headers = {{"Location", "http://" + address() + "/elsewhere"}}});
  }

  server::http::Server server_{{"127.0.0.1", 0}, {}};
  std::mutex mutex_;
  std::map<std::string, std::vector<server::http::Request>> requests_;
  std::vector<std::shared_ptr<server::http::Reply>> unanswered_;
};

class Judge0Callbacks : public testing::Test {
 protected:
  void SetUp() override { server.start({"--allow-callback", site.address()}); }

  Answer submit_for(const Receiver& receiver, const std::string& target) {
    return server.post("/submissions", {{"language_id", 43},
                                        {"source_code", "hello"},
                                        {"callback_url", "http://" + receiver.address() + target}});
  }

  Receiver site;
  TestServer server;
};

TEST_F(Judge0Callbacks, PutTheResultToListedHostsAlone) {
  const Receiver unlisted;
  const Answer refused = submit_for(unlisted, "/");
  EXPECT_EQ(refused.status, 422);
  EXPECT_THAT(refused.body, HasSubstr("--allow-callback " + unlisted.address()));

  const std::string token = submit_for(site, "/done?test=7").json().at("token");
  ASSERT_TRUE(eventually([&] { return !site.requests_for("/done").empty(); }));
  const server::http::Request request = site.requests_for("/done")[0];
  EXPECT_EQ(request.method, "PUT");
  EXPECT_EQ(request.parameter("test"), "7");
  EXPECT_EQ(request.media_type(), "application/json");
  const auto body = nlohmann::json::parse(request.body);
  EXPECT_EQ(body.at("stdout"), "aGVsbG8=\n");
  EXPECT_EQ(body, server.get("/submissions/" + token + "?base64_encoded=true").json());
}

TEST_F(Judge0Callbacks, FollowNoRedirectAndAreTriedThreeTimes) {
  submit_for(site, "/moved");
  submit_for(site, "/broken");
  server.daemon().await_log("answered with 307");
  server.daemon().await_log("cannot reach " + site.address());
  EXPECT_EQ(site.requests_for("/moved").size(), 1U);
  EXPECT_EQ(site.requests_for("/elsewhere").size(), 0U);
  EXPECT_EQ(site.requests_for("/broken").size(), 3U);
}

TEST_F(Judge0Callbacks, UseNoProxyFromTheEnvironment) {
  Receiver proxy;
  server.stop(SIGTERM);
  for (const char* name : {"http_proxy", "all_proxy"})
    server.line.environment[name] = "http://" + proxy.address();
  for (const char* name : {"no_proxy", "NO_PROXY"}) server.line.environment[name] = "";
  server.start({"--allow-callback", site.address()});
  submit_for(site, "/done");
  EXPECT_TRUE(eventually([&] { return !site.requests_for("/done").empty(); }));
  EXPECT_EQ(proxy.requests_for("/done").size(), 0U);
}

TEST_F(Judge0Callbacks, OneThatIsUnderWaySurvivesARestartAndOneThatWasSentIsNotSentAgain) {
  submit_for(site, "/moved");
  server.daemon().await_log("answered with 307");
  submit_for(site, "/silent");
  for (const int signal : {SIGTERM, SIGKILL}) {
    ASSERT_TRUE(eventually([&] { return !site.requests_for("/silent").empty(); }));
    server.stop(signal);
    const std::size_t before = site.requests_for("/silent").size();
    server.start({"--allow-callback", site.address()});
    EXPECT_TRUE(eventually([&] { return site.requests_for("/silent").size() > before; }));
  }
  EXPECT_EQ(site.requests_for("/moved").size(), 1U);
}

TEST_F(Judge0Callbacks, ASilentReceiverHoldsUpNeitherOthersNorTheServersEnd) {
  submit_for(site, "/silent");
  ASSERT_TRUE(eventually([&] { return !site.requests_for("/silent").empty(); }));
  submit_for(site, "/done");
  ASSERT_TRUE(eventually([&] { return !site.requests_for("/done").empty(); }));
  const Finished end = server.stop(SIGTERM);
  EXPECT_THAT(end.signal, testing::AnyOf(0, SIGTERM));
  EXPECT_LT(site.requests_for("/silent").size(), 3U) << "it waited for each try";
}

}  // namespace
}  // namespace judge::test

#pragma once

#include <memory>
#include <string>

#include "support/browser.hpp"
#include "support/expect.hpp"
#include "support/service.hpp"

namespace judge::test {

inline constexpr auto kTwice = "print(2 * int(input()))\n";
inline constexpr auto kTwiceYaml = R"(name: Twice
languages: [python, c]
limits: {time: 2s, memory: 64 MiB}
groups:
  - {name: samples, sample: true, tests: [{name: first, input: 3, answer: 6}]}
  - {name: small, points: 40, tests: [{input: 2, answer: 4}]}
  - {name: large, points: 60, tests: [{input: 77777, answer: 155554}]}
)";

/// A browser, and a server that has the problem "twice".
class Site : public testing::Test {
 protected:
  void SetUp() override {
    if (Browser::find().empty()) GTEST_SKIP() << "chromium is not installed";
    browser = std::make_unique<Browser>();
    add_problem("twice", {{"judge.yaml", kTwiceYaml},
                          {"statement.md", "# Twice\n\nPrint $2n$, for $n \\le 10^5$.\n"}});
  }

  void TearDown() override {
    if (browser) {
      EXPECT_THAT(browser->troubles, IsEmpty());
    }
  }

  void add_problem(const std::string& id, const Files& files) const {
    server.line.files.write_all("problems/" + id, files);
  }

  /// Starts the server the first time, and returns when the selector finds something.
  void visit(const std::string& place, const std::string& selector) {
    if (server.port() == 0) server.start();
    browser->own_addresses = {server.url() + "/", "blob:" + server.url(), "data:"};
    browser->visit(server.url() + "/#/" + place);
    browser->wait_for(selector);
  }

  void follow(const std::string& control, const std::string& selector,
              const std::string& text = "") {
    browser->click(control);
    browser->wait_for(selector, text);
  }

  void submit(const std::string& source) {
    browser->value_of(
        "language.value = 'python', language.dispatchEvent(new Event('change')), true");
    browser->type("#code", source);
    browser->click("#submit");
  }

  void sign_in(const std::string& token) {
    browser->type("#token", token);
    browser->press("Enter");
  }

  [[nodiscard]] nlohmann::json submissions() const {
    return server.get("/v1/submissions").json()["submissions"];
  }

  TestServer server;
  std::unique_ptr<Browser> browser;
};

}  // namespace judge::test

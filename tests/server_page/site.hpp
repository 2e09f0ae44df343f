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
  [[nodiscard]] virtual BrowserKind kind() const { return BrowserKind::kChromium; }

  void SetUp() override {
    if (Browser::find(kind()).empty())
      GTEST_SKIP() << (kind() == BrowserKind::kFirefox ? "firefox-esr" : "chromium")
                   << " is not installed";
    browser = std::make_unique<Browser>(kind());
    add_problem("twice", {{"judge.yaml", kTwiceYaml},
                          {"statement.md", "# Twice\n\nPrint $2n$, for $n \\le 10^5$.\n"}});
  }

  void TearDown() override {
    if (browser) {
      EXPECT_THAT(browser->all_troubles(), IsEmpty());
    }
  }

  void add_problem(const std::string& id, const Files& files) const {
    server.line.files.write_all("problems/" + id, files);
  }

  void visit(const std::string& place, const std::string& selector) {
    open("/#/" + place, selector);
  }

  void follow_sign_in_link(const std::string& token, const std::string& selector) {
    open("/#token=" + token, selector);
  }

  /// Starts the server the first time, and returns when the selector finds something.
  void open(const std::string& target, const std::string& selector) {
    if (server.port() == 0) server.start();
    browser->own_addresses = {server.url() + "/", "blob:" + server.url(), "data:"};
    browser->visit(server.url() + target);
    browser->wait_for(selector);
  }

  void follow(const std::string& control, const std::string& selector,
              const std::string& text = "") {
    browser->click(control);
    browser->wait_for(selector, text);
  }

  void submit(const std::string& source) {
    browser->select("#language", "python");
    browser->type("#code", source);
    browser->click("#submit");
  }

  void sign_in(const std::string& token) {
    browser->type("#token", token);
    browser->press("Enter");
  }

  std::string code() {
    return browser->value_of("document.querySelector('.CodeMirror').CodeMirror.getValue()");
  }

  std::string language_and_code() { return browser->value_of("language.value") + code(); }

  /// Clicks, and returns the file of that name. In Chromium only.
  std::string download(const std::string& control, const std::string& name) {
    const Scratch folder;
    browser->call("Page.setDownloadBehavior",
                  {{"behavior", "allow"}, {"downloadPath", folder.path().string()}});
    browser->click(control);
    if (!eventually([&] { return fs::exists(folder / name); }))
      throw JudgeError(name + " was not downloaded");
    return read_whole(open_file(folder / name));
  }

  /// Nothing is beyond the window's edge, or behind that of a table's frame.
  void expect_fit() {
    browser->wait_until(
        "[document.documentElement, ...document.querySelectorAll('.scroll')].every("
        "(each) => each.scrollWidth <= each.clientWidth)");
  }

  [[nodiscard]] nlohmann::json submissions() const {
    return server.get("/v1/submissions").json()["submissions"];
  }

  TestServer server;
  std::unique_ptr<Browser> browser;
};

/// For tests that run in each browser.
class SiteInEachBrowser : public Site, public testing::WithParamInterface<BrowserKind> {
 public:
  static auto kinds() { return testing::Values(BrowserKind::kChromium, BrowserKind::kFirefox); }

  static std::string name_of(const testing::TestParamInfo<BrowserKind>& info) {
    return info.param == BrowserKind::kFirefox ? "Firefox" : "Chromium";
  }

 protected:
  [[nodiscard]] BrowserKind kind() const override { return GetParam(); }
};

}  // namespace judge::test

#include <chrono>
#include <string>
#include <utility>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "base/text.hpp"
#include "server_page/site.hpp"

namespace judge::test {
namespace {

using namespace std::chrono_literals;
using testing::ContainsRegex;
using testing::StartsWith;

constexpr auto kRightIfSmall = "print(2 * int(input()) % 1000)";

/// A contest of two hours with Ada and Bob. The test moves it in time, and never waits for it.
template <typename Base>
class WithContest : public Base {
 protected:
  void start_contest(std::chrono::minutes from_now, const std::string& more_rules) {
    ada = this->server.add_token("ada", "submitter");
    bob = this->server.add_token("bob", "submitter");
    this->server.token = this->server.add_token("teacher", "admin");
    rules_ = more_rules;
    write_contest(from_now);
    this->server.start({"--contest", "final.yaml"});
  }

  void move_start(std::chrono::minutes from_now) {
    const auto start = [&] { return this->server.get("/v1/contest").json()["start"]; };
    const nlohmann::json before = start();
    write_contest(from_now);
    ASSERT_TRUE(eventually([&] { return start() != before; }));
  }

  /// As on coming back to the tab, which spares the test the wait for the next poll.
  void catch_up() {
    this->browser->value_of("document.dispatchEvent(new Event('visibilitychange'))");
  }

  void submit_as(const std::string& token, const std::string& source) {
    const std::string teacher = std::exchange(this->server.token, token);
    this->server.await(this->server.submit("twice", "a.py", source));
    this->server.token = teacher;
  }

  std::string ada;
  std::string bob;

 private:
  void write_contest(std::chrono::minutes from_now) const {
    const std::time_t start = std::chrono::system_clock::to_time_t(
        std::chrono::ceil<std::chrono::seconds>(std::chrono::system_clock::now() + from_now));
    this->server.line.files.write("final.yaml",
                                  fmt::format("name: Final\nstart: {:%F %T}Z\nduration: 2h\n"
                                              "problems: [problems/twice]\n{}",
                                              fmt::gmtime(start), rules_));
  }

  std::string rules_;
};

using WebPageContest = WithContest<SiteInEachBrowser>;

TEST_P(WebPageContest, RunsFromTheCountdownToTheThaw) {
  start_contest(90min, "scoring: icpc\nfreeze: 1h\nextra_time: {ada: 30m}");
  follow_sign_in_link(ada, ".waiting");
  browser->value_of("Date.now = () => 0, true");
  browser->wait_for(".waiting .clock", "Starts in 1:2");
  EXPECT_THAT(browser->texts("main").at(0),
              AllOf(HasSubstr("your 30 min of extra time"), Not(HasSubstr("Twice"))));
  visit("problems/twice", ".waiting");

  // The page opens by itself, here when the scoreboard is frozen already.
  move_start(-71min);
  browser->wait_for("h1", "A. Twice");
  browser->wait_for("#clock", "Time left 1:1");
  submit_as(bob, kRightIfSmall);
  submit_as(bob, kTwice);
  follow("#to-scoreboard", ".notice", "frozen");
  EXPECT_THAT(browser->texts(".scoreboard .cell"), ElementsAre("? 0 + 2"));
  EXPECT_THAT(browser->texts(".scoreboard .own th"), ElementsAre("ada "));

  follow("#to-clarifications", "#new-message");
  browser->select("#about", "twice");
  browser->type("#new-message textarea", "Can <b>n</b> be 0?");
  follow("#new-message .primary", ".clarification", "not answered yet");

  follow_sign_in_link(server.token, ".contest-problems");
  browser->wait_for("#news", "Can <b>n</b> be 0?");
  follow("#news a", "#clarifications form");
  browser->click(".stock .link");
  browser->click("#clarifications [type=checkbox]");
  follow("#clarifications .primary", ".clarification", "Answer to everybody");
  follow("#to-scoreboard", ".notice", "This one is live");
  EXPECT_THAT(browser->texts(".scoreboard tbody tr:first-child td"),
              ElementsAre("1", "1", StartsWith("9"), ContainsRegex("★ 7. 2 tries")));
  browser->resize(360, 700);
  expect_fit();
  follow(".scoreboard .cell", ".history");
  EXPECT_THAT(browser->texts(".history .badge"), ElementsAre("accepted", "wrong answer"));
  follow("#to-manage", "#thaw:disabled");
  expect_fit();
  browser->resize(1400, 900);

  // Bob's time runs out while he writes, and his code stays.
  follow_sign_in_link(bob, ".contest-problems");
  browser->wait_for("#news", "Can <b>n</b> be 0?\n\nAnswer: Yes.");
  follow("#news button", "#news[hidden]");
  follow(".contest-problems a", "#code");
  browser->type("#code", "too late");
  move_start(-120min);
  catch_up();
  browser->wait_for("#submit:disabled");
  EXPECT_THAT(browser->texts("#clock, #closed:not([hidden])"),
              ElementsAre("Time is up", HasSubstr("nothing more can be submitted")));
  EXPECT_EQ(code(), "too late");

  follow("#to-scoreboard", ".scoreboard");
  ASSERT_EQ(server.send({"PUT", "/v1/contest/extra-time/ada", {}, R"({"seconds": 0})"}).status,
            200);
  ASSERT_EQ(server.post("/v1/contest/thaw", nlohmann::json::object()).status, 200);
  catch_up();
  browser->wait_for(".own .first");
  EXPECT_THAT(browser->texts("main :is(.notice, .facts)"), ElementsAre("Your rank is 1 of 2."));
}

INSTANTIATE_TEST_SUITE_P(, WebPageContest, WebPageContest::kinds(), WebPageContest::name_of);

using WebPageExam = WithContest<Site>;

TEST_F(WebPageExam, HidesResultsUntilTheTeacherHasRejudgedAndReleasedThem) {
  start_contest(-60min, "scoring: ioi\nresults: hidden");
  follow_sign_in_link(ada, ".contest-problems");
  EXPECT_THAT(browser->texts("#sections a:not([hidden])"),
              ElementsAre("Problems", "Submissions", "Clarifications"));
  follow(".contest-problems a", "#code");
  submit(kRightIfSmall);
  browser->wait_for("#summary", "It passed 1 of 1 sample");
  EXPECT_THAT(browser->texts("#verdict, .failure, .groups"), ElementsAre("Submitted"));
  follow("#to-submissions", ".history", "result hidden");
  visit("scoreboard", "h1");
  browser->wait_for("main", "The scoreboard is not shown");
  const std::string id = submissions()[0]["id"];

  // The teacher corrects a test, and rejudges.
  const auto revision = [&] { return server.get("/v1/problems/twice").json()["revision"]; };
  const nlohmann::json before = revision();
  add_problem("twice", {{"judge.yaml", replace_all(kTwiceYaml, "155554", "554")}});
  follow_sign_in_link(server.token, ".contest-problems");
  follow("#to-rejudgings", "#outdated");
  ASSERT_TRUE(eventually([&] { return revision() != before; }));
  browser->click("#outdated");
  follow("#start-rejudging", "#rejudging", "Finished: 1 submission judged again, and 1 changed");
  EXPECT_THAT(browser->texts(".changes td"),
              ElementsAre("ada", "A. Twice", "wrong answer 40", "accepted 100"));
  browser->resize(360, 700);
  expect_fit();

  follow("#to-manage", "#student");
  browser->value_of("window.confirm = () => true, true");
  browser->select("#student", "bob");
  browser->type("#minutes", "90");
  follow("#grant", "#extra-times", "bob1 h 30 min");
  move_start(-120min);
  catch_up();
  browser->wait_for("#clock", "Extra time left 1:");
  EXPECT_THAT(browser->texts("#thaw:disabled"), ElementsAre("Release the results"));
  follow("#extra-times .link", "#thaw:enabled");
  follow("#thaw", "#results", "You released the results");
  EXPECT_THAT(download("[name='gradebook.csv']", "gradebook.csv"), ContainsRegex("ada.*100"));
  follow("#to-scoreboard", ".scoreboard .cell", "100");

  follow_sign_in_link(ada, ".contest-problems");
  visit("submissions/" + id, "#verdict.AC");
}

TEST_F(WebPageExam, GoesOnSendingWhenTheProblemIsLeft) {
  start_contest(-60min, "");
  follow_sign_in_link(ada, ".contest-problems");
  const auto submit_and_leave = [&](const std::string& source) {
    follow(".contest-problems a", "#code");
    browser->value_of(R"(
      window.real ??= fetch;
      window.fetch = (to, how) => how.method ? Promise.reject(new TypeError()) : real(to, how))");
    submit(source);
    browser->type("#code", source + " # changed");
    follow("#submit", "#messages", "earlier code is still being sent");
    follow("#to-problems", "#page-notices", "A. Twice is still being sent");
    browser->wait_for(".contest-problems");
  };
  submit_and_leave(kTwice);
  browser->value_of("window.fetch = real, true");
  browser->wait_for("#page-notices", "A. Twice has arrived");
  EXPECT_EQ(submissions().size(), 1);

  submit_and_leave(kRightIfSmall);
  move_start(-121min);
  browser->value_of("window.fetch = real, true");
  browser->wait_for("#page-notices .failed", "after your time was up");
  follow(".contest-problems a", "#submit:disabled");
  EXPECT_EQ(code(), std::string(kRightIfSmall) + " # changed");
  EXPECT_EQ(browser->texts("#page-notices .notice").size(), 1);
}

TEST_F(WebPageExam, ShowsACorrectionAndARejudgingWithoutAReload) {
  start_contest(-60min, "");
  follow_sign_in_link(ada, ".contest-problems");
  follow(".contest-problems a", "#code");
  browser->type("#code", "half done");
  add_problem("twice", {{"statement.md", "Print the last three digits."}});
  server.daemon().await_log("new statement of twice");
  catch_up();
  browser->wait_for("#page-notices", "corrected");
  EXPECT_THAT(browser->texts(".statement").at(0), HasSubstr("last three digits"));
  EXPECT_EQ(code(), "half done");
  follow("#to-problems", "#page-notices:empty");
  add_problem("twice", {{"statement.md", "Print the last digits."}});
  ASSERT_TRUE(eventually([&] {
    return server.get("/v1/problems/twice").body.find("last digits") != std::string::npos;
  }));
  catch_up();
  browser->wait_for(".contest-problems");
  follow(".contest-problems a", "#page-notices", "corrected");

  submit(kRightIfSmall);
  browser->wait_for("#verdict.WA");
  add_problem("twice", {{"judge.yaml", replace_all(kTwiceYaml, "155554", "554")}});
  server.daemon().await_log("new revision of twice");
  server.post("/v1/problems/twice/rejudge", nlohmann::json::object());
  server.await(submissions()[0]["id"]);
  catch_up();
  browser->wait_for("#verdict.AC");
  move_start(0min);
  follow_sign_in_link(server.token, ".contest-problems");
  follow("#to-submissions", ".history", "before the start; does not count");
}

TEST_F(WebPageExam, AnUnsentMessageKeepsItsRecipient) {
  start_contest(-60min, "");
  follow_sign_in_link(server.token, ".contest-problems");
  follow("#to-clarifications", "#new-message", "Announce to everybody");
  browser->select("#to", "bob");
  browser->type("#new-message textarea", "For you alone");
  follow("#to-manage", "#student");
  follow("#to-clarifications", "#new-message .primary", "Send to bob");
  follow("#new-message .primary", ".clarification", "Message to bob");

  server.post("/v1/contest/clarifications", {{"text", "For all"}});
  follow_sign_in_link(bob, ".contest-problems");
  browser->wait_for("#news", "For all");
  follow("#news button", "#news", "For you alone");
  follow("#news button", "#news[hidden]");
}

using WebPageQueue = Site;

TEST_F(WebPageQueue, SaysThatNoWorkerHasTheLanguage) {
  const std::string student = server.add_token("ada", "submitter");
  server.token = student;
  add_problem("any", {{"judge.yaml", "tests: [{input: 1, answer: 2}]"}});
  server.line.files.write("config/languages.yaml",
                          "languages: {rare: {name: Rare, extensions: [.rare], tools: {rare: "
                          "{find: rare-tool}}, run: '{rare}'}}");
  server.start();
  server.submit("any", "a.rare", "1");
  follow_sign_in_link(student, ".problems");
  follow("#to-submissions", ".history", "waiting for a judge");
  follow(".history a", "#summary", "no computer can judge Rare just now");

  // The code keeps its language, although that is offered to nobody else.
  follow("#edit", "#code");
  EXPECT_THAT(browser->texts("#language :checked"), ElementsAre("Rare (not available now)"));
}

}  // namespace
}  // namespace judge::test

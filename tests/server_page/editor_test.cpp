#include <string>

#include "server_page/site.hpp"

namespace judge::test {
namespace {

using WebPageEditor = SiteInEachBrowser;

TEST_P(WebPageEditor, IndentsRunsAndKeepsUnsentCodeForItsOwnerAlone) {
  const std::string ada = server.add_token("ada", "submitter");
  const std::string bob = server.add_token("bob", "submitter");
  server.token = server.add_token("teacher", "admin");
  follow_sign_in_link(ada, ".problems");
  EXPECT_EQ(browser->value_of("location.hash"), "#/");
  follow(".problems a", ".statement math");

  // Tab stays in the editor, and after Escape it leads to a button that does not submit.
  browser->select("#language", "python");
  browser->click("#code");
  for (const char* keys : {"Tab", " ", "x"}) browser->press(keys);
  browser->wait_for(".CodeMirror-line", "     x");
  browser->press("Shift+Tab");
  EXPECT_EQ(code(), " x");
  browser->press("Escape");
  browser->press("Tab");
  EXPECT_EQ(browser->value_of("document.activeElement.id"), "run-samples");

  const std::string unsent = "print(int(input()) + 4)  # 비밀";
  browser->type("#code", unsent);
  browser->wait_for(".cm-builtin", "input");
  follow("#run-samples", "#run-results", "Passed 0 of 1 sample");
  EXPECT_THAT(browser->texts("#run-results pre"), ElementsAre("3\n", "6\n", "7\n"));
  browser->click("#try-input");
  browser->type("#own-input", "38");
  follow("#run-input", "#run-results", "ran to its end");
  EXPECT_THAT(browser->texts("#run-results pre"), ElementsAre("42\n"));
  EXPECT_THAT(submissions(), IsEmpty());

  browser->choose_file("#file", server.line.files.write("other.py", "print(1)"));
  browser->wait_for("#earlier pre", unsent);
  EXPECT_EQ(code(), "print(1)");
  browser->click("#earlier summary");
  follow("#earlier .link", "#earlier pre", "print(1)");
  EXPECT_EQ(code(), unsent);

  // A second tab is signed in by the first, and they share the code.
  browser->open_tab();
  visit("problems/twice", "#code");
  EXPECT_EQ(code(), unsent);
  browser->type("#code", "print('second tab')");
  browser->switch_to_tab(0);
  browser->wait_for(".CodeMirror-line", "second tab");
  browser->wait_for("#earlier pre", unsent);

  // A tab that is elsewhere during the sign-out still has the token when it comes back.
  browser->open_tab();
  visit("", ".problems");
  browser->visit("about:blank");
  browser->switch_to_tab(0);
  follow("#sign-out", "#token");
  browser->switch_to_tab(1);
  browser->wait_for("#token");
  browser->switch_to_tab(2);
  visit("", "#token");
  EXPECT_THAT(browser->value_of("JSON.stringify([localStorage, sessionStorage])"),
              AllOf(HasSubstr("draft:twice"), Not(HasSubstr("print")), Not(HasSubstr(ada))));

  sign_in(server.url() + "/#token=" + bob);
  browser->switch_to_tab(1);
  browser->wait_for("#code");
  EXPECT_THAT(browser->texts("#caller, #earlier pre"), ElementsAre("bob"));
  EXPECT_EQ(code(), "");

  // Her code is hers even with a new token.
  server.line.run({"token", "revoke", "ada", "--data", "data"});
  follow_sign_in_link(server.add_token("ada", "submitter"), ".problems");
  follow(".problems a", "#code");
  EXPECT_EQ(code(), "print('second tab')");
  browser->resize(360, 700);
  browser->type("#code", kTwice);
  browser->press("Ctrl+Enter");
  browser->wait_for("#verdict", "Accepted");
  expect_fit();
  ASSERT_EQ(submissions().size(), 1);
  EXPECT_EQ(submissions()[0]["owner"], "ada");

  // The editor has needed no inline style, which this browser would have refused and reported.
  EXPECT_THAT(browser->all_troubles(), IsEmpty());
  browser->value_of("document.body.setAttribute('style', 'color: red'), true");
  EXPECT_TRUE(eventually([&] { return !browser->all_troubles().empty(); }));
  browser->troubles.clear();
}

INSTANTIATE_TEST_SUITE_P(, WebPageEditor, WebPageEditor::kinds(), WebPageEditor::name_of);

using WebPageTabs = Site;

TEST_F(WebPageTabs, ShareASignInWhicheverOrderTheyHearOfItIn) {
  const std::string ada = server.add_token("ada", "submitter");
  const std::string bob = server.add_token("bob", "submitter");
  visit("", "#token");
  browser->open_tab();
  visit("", "#token");

  // To the other tab, a token that comes before its id is the same as one that is lost.
  browser->value_of(R"(BroadcastChannel.prototype.postMessage = ((post) => () => {
    BroadcastChannel.prototype.postMessage = post;
  })(BroadcastChannel.prototype.postMessage), true)");
  sign_in(ada);
  browser->wait_for("#caller", "ada");
  browser->switch_to_tab(0);
  browser->wait_for("#caller", "ada");

  // A tab that has not yet heard of that sign-in answers with an earlier one.
  browser->value_of("new BroadcastChannel('judge:token').onmessage = () => (window.heard = 1), 1");
  browser->value_of("new BroadcastChannel('judge:token').postMessage({id: 'old', token: '" + bob +
                    "'}), true");
  browser->wait_until("window.heard");
  EXPECT_THAT(browser->value_of("JSON.stringify(sessionStorage)"),
              AllOf(HasSubstr(ada), Not(HasSubstr(bob))));
}

using WebPageDrafts = Site;

TEST_F(WebPageDrafts, TakeOverThoseOfAnEarlierReleaseAndSayWhenThereIsNoRoom) {
  visit("", ".problems");
  browser->value_of(R"(localStorage['judge:draft:"local":twice'] = '{"text": "kept"}')");
  visit("problems/twice", "#code");
  EXPECT_EQ(code(), "kept");
  EXPECT_THAT(browser->value_of("JSON.stringify(localStorage)"), Not(HasSubstr("kept")));

  browser->value_of("Storage.prototype.setItem = () => { throw new Error('full') }, true");
  browser->type("#code", kTwice);
  browser->wait_for("#no-room:not([hidden])");
  follow("#to-problems", ".problems");
  follow(".problems a", "#code");
  EXPECT_EQ(code(), kTwice);
  EXPECT_EQ(browser->value_of("dispatchEvent(new Event('beforeunload', {cancelable: true}))"),
            "false");
}

}  // namespace
}  // namespace judge::test

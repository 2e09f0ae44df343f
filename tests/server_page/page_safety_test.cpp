#include <fmt/format.h>

#include "base/hash.hpp"
#include "server/http/server.hpp"
#include "server_page/site.hpp"

namespace judge::test {
namespace {

using WebPageSafety = Site;

constexpr auto kHostile = "<img src=x onerror=alert(1)>";

TEST_F(WebPageSafety, AsksForATokenAndGivesEachRoleItsOwn) {
  const std::string student = server.add_token("student", "submitter");
  const std::string worker = server.add_token("machine", "worker");
  server.token = server.add_token("teacher", "admin");
  visit("problems/twice", "#token");
  for (const auto& [token, reason] :
       Files{{"wrong", "does not work"}, {worker, "for a worker"}, {"토큰", "does not work"}}) {
    sign_in(token);
    browser->wait_for(".error", reason);
  }
  sign_in(" " + student + " ");
  browser->wait_for("#code");
  submit("n = int(input())\nprint(2 * n % 1000)");
  browser->wait_for("#summary", "whose data is hidden");
  browser->reload();
  browser->wait_for("#verdict", "Wrong answer");
  EXPECT_THAT(browser->texts("#rejudge, #switch-view"), IsEmpty());
  EXPECT_THAT(browser->value_of("JSON.stringify([location, document.cookie, localStorage, "
                                "performance.getEntries()])"),
              AllOf(HasSubstr("/v1/me"), Not(HasSubstr("2 * n")), Not(HasSubstr(student))));
  follow("#to-submissions", ".history");
  EXPECT_THAT(browser->texts(".history th"), Not(testing::Contains("Student")));

  follow("#sign-out", "#token");
  EXPECT_THAT(browser->value_of("JSON.stringify([localStorage, sessionStorage])"),
              AllOf(Not(HasSubstr(student)), Not(HasSubstr("2 * n"))));
  browser->click("#stay");
  sign_in(server.token);
  browser->wait_for(".problems");
  follow("#to-submissions", ".history td", "student");
  follow(".history a", "#verdict", "Wrong answer");
  EXPECT_THAT(browser->texts("main").at(0), Not(HasSubstr("155554")));
  follow("#switch-view", ".failure", "155554");
  EXPECT_THAT(browser->texts(".failure pre"), ElementsAre("77777\n", "155554\n", "554\n"));
  EXPECT_EQ(download(".failure .downloads .link", "large-01.in"), "77777\n");
  browser->click("#rejudge");
  EXPECT_TRUE(eventually([&] { return submissions()[0]["run"] == 2; }));
  browser->wait_for("#rejudge:enabled");
  EXPECT_THAT(browser->texts(".failure"), ElementsAre(HasSubstr("155554")));

  EXPECT_THAT(browser->value_of("JSON.stringify(localStorage)"), HasSubstr(server.token));
  server.line.run({"token", "revoke", "teacher", "--data", "data"});
  ASSERT_TRUE(eventually([&] { return server.get("/v1/me").status == 401; }));
  follow("#to-problems", ".sign-in .error", "does not work");
}

TEST_F(WebPageSafety, HostileTextStaysTextAndPicturesCannotRun) {
  add_problem(
      "a&b #1",
      {{"judge.yaml", fmt::format("name: '{0}'\ngroups: [{{name: samples, sample: true, tests: "
                                  "[{{input: '{0}', answer: '<b>'}}]}}]",
                                  kHostile)},
       {"statement.md", fmt::format("{} [link](javascript:alert(1)) ![shown](<a b.svg>) "
                                    "![remote](http://127.0.0.1:1/a.png)",
                                    kHostile)},
       {"statement.html", "<script>alert(1)</script>"},
       {"a b.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='7' height='7' onload='alert(1)'/>"}});
  const std::string token = server.add_token("student", "submitter");
  visit("", "#token");
  sign_in(token);
  browser->wait_for(".problems a", kHostile);
  follow(".problems a", "h1", kHostile);
  browser->wait_until("document.querySelector('.statement img').naturalWidth === 7");
  EXPECT_EQ(browser->value_of("[...document.querySelectorAll('main img')].map((each) => new "
                              "URL(each.src).origin)"),
            R"(["null"])");
  EXPECT_THAT(browser->texts(".statement").at(0), HasSubstr(kHostile));
  EXPECT_THAT(browser->texts(".statement a"), ElementsAre("[Picture: remote]"));

  EXPECT_EQ(download(".statement .control", "statement.html"), "<script>alert(1)</script>");

  submit(fmt::format("import sys\nprint('{0}')\nsys.exit('{0}')", kHostile));
  browser->wait_for("#verdict", "Run-time error");
  EXPECT_THAT(browser->texts(".failure pre"),
              ElementsAre(HasSubstr(kHostile), "<b>\n", HasSubstr(kHostile), HasSubstr(kHostile)));
  EXPECT_THAT(browser->texts("main img"), IsEmpty());
}

TEST_F(WebPageSafety, AnotherOriginCanNeitherSubmitNorReadNorFrame) {
  server::http::Server other({"127.0.0.1", 0}, {});
  const auto serve = [](const server::http::Request&,
                        const std::shared_ptr<server::http::Reply>& reply) {
    reply->send({.content_type = "text/html", .body = "<!doctype html><body>"});
  };
  other.start(
      {[&](const server::http::Request&) { return server::http::Admission{.handle = serve}; },
       [](server::http::Response&) {}});
  server.start();
  browser->visit("http://" + other.address().text());
  browser->value_of(fmt::format(R"(
    const base = "{}";
    const body = JSON.stringify({{problem: "twice", language: "python", source: "="}});
    const attempt = (path, options) =>
      fetch(base + path, options).then((response) => response.text(), () => "refused");
    const post = (mode, type) =>
      attempt("/v1/submissions", {{method: "POST", mode, body, headers: {{"Content-Type": type}}}});
    const frame = (properties) => new Promise((onload) => document.body.append(
      Object.assign(document.createElement("iframe"), properties, {{onload}})));)",
                                server.url()));
  for (const char* path : {"/", "/v1/problems", "/v1/submissions"})
    EXPECT_EQ(browser->value_of(fmt::format("attempt('{}')", path)), "refused") << path;
  EXPECT_EQ(browser->value_of("post('cors', 'application/json')"), "refused");
  browser->value_of("post('no-cors', 'text/plain')");
  browser->value_of(R"(frame({name: "sink"}).then(() => new Promise((onload) => {
    const [name, value] = body.split("=");
    const form = Object.assign(document.createElement("form"),
      {action: base + "/v1/submissions", method: "post", enctype: "text/plain", target: "sink"});
    form.append(Object.assign(document.createElement("input"), {name, value}));
    document.body.append(form);
    document.querySelector("iframe").onload = onload;
    form.submit();
  })).then(() => document.body.replaceChildren()))");
  EXPECT_THAT(submissions(), IsEmpty());

  browser->value_of("frame({src: base + '/'}).then(() => true)");
  EXPECT_THAT(browser->call("Page.getFrameTree")["frameTree"]["childFrames"][0]["frame"].value(
                  "unreachableUrl", ""),
              server.url() + "/");

  // The same request is taken from the page itself.
  visit("", ".problems");
  browser->troubles.clear();
  browser->value_of(R"(fetch("/v1/submissions", {method: "POST",
    headers: {"Content-Type": "application/json"},
    body: JSON.stringify({problem: "twice", language: "python", source: "="})}).then(() => true))");
  EXPECT_EQ(submissions().size(), 1);
}

TEST(WebPageAssets, ArePublicForbidInlineScriptsAndAreCachedByTheirContent) {
  TestServer server;
  std::ignore = server.add_token("student", "submitter");
  server.start();
  for (const char* path : {"/", "/page/script.js", "/page/style.css", "/page/icon.svg"}) {
    Answer answer = server.get(path);
    EXPECT_EQ(answer.status, 200) << path;
    EXPECT_THAT(answer.headers["content-security-policy"],
                AllOf(HasSubstr("default-src 'none'; script-src 'self'; style-src 'self';"),
                      HasSubstr("frame-ancestors 'none'")));
    EXPECT_EQ(answer.headers["cache-control"], "no-store");
  }
  const std::string script = "/page/script.js?v=";
  const std::string version = sha256_hex(server.get("/page/script.js").body).substr(0, 16);
  EXPECT_THAT(server.get("/").body, HasSubstr(script.substr(1) + version));
  EXPECT_THAT(server.get(script + version).headers["cache-control"], HasSubstr("immutable"));
  EXPECT_EQ(server.get(script + "older").headers["cache-control"], "no-store");
}

}  // namespace
}  // namespace judge::test

#include <initializer_list>

#include "base/configs.hpp"
#include "service/context.hpp"

namespace judge {
namespace {

// Pictures come through fetch, which can send a token. Only the policy "statement" may parse HTML.
constexpr auto kPagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types statement";

/// Serves those files of configs/ as one.
Route page_asset(std::string path, const std::string& type,
                 std::initializer_list<const char*> parts) {
  http::Response response{.content_type = type + "; charset=utf-8",
                          .headers = {{"Content-Security-Policy", kPagePolicy},
                                      {"Cross-Origin-Opener-Policy", "same-origin"},
                                      {"Referrer-Policy", "same-origin"},
                                      {"X-Frame-Options", "DENY"}}};
  for (const char* part : parts) response.body += built_in_config(part).value();
  return {"GET", std::move(path), Access::kPublic, [response](const Call&) { return response; }};
}

}  // namespace

void add_page_routes(Routes& routes) {
  routes.push_back(page_asset("/", "text/html", {"service/page/index.html"}));
  routes.push_back(page_asset("/page/icon.svg", "image/svg+xml", {"service/page/icon.svg"}));
  routes.push_back(
      page_asset("/page/style.css", "text/css",
                 {"pages/page.css", "service/page/frame.css", "service/page/statement.css"}));
  routes.push_back(
      page_asset("/page/script.js", "text/javascript",
                 {"pages/elements.js", "service/page/pieces.js", "service/page/storage.js",
                  "service/page/api.js", "service/page/problems.js", "service/page/statement.js",
                  "service/page/source.js", "service/page/editor.js", "service/page/history.js",
                  "service/page/problem.js", "service/page/result.js", "service/page/submission.js",
                  "service/page/sign_in.js", "service/page/main.js"}));
}

}  // namespace judge

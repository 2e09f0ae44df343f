#include <initializer_list>

#include "base/embedded_files.hpp"
#include "server/api/application.hpp"

namespace judge::server {
namespace {

// Pictures come through fetch, which can send a token. Only the policy "statement" may parse HTML.
constexpr auto kPagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types statement";

/// Serves those embedded files as one.
Route page_asset(std::string path, const std::string& type,
                 std::initializer_list<const char*> parts) {
  http::Response response{.content_type = type + "; charset=utf-8",
                          .headers = {{"Content-Security-Policy", kPagePolicy},
                                      {"Cross-Origin-Opener-Policy", "same-origin"},
                                      {"Referrer-Policy", "same-origin"},
                                      {"X-Frame-Options", "DENY"}}};
  for (const char* part : parts) response.body += embedded_file(part).value();
  return {"GET", std::move(path), Permission::kPublic,
          [response](const Call&) { return response; }};
}

}  // namespace

Routes page_routes() {
  return {page_asset("/", "text/html", {"web/server/index.html"}),
          page_asset("/page/icon.svg", "image/svg+xml", {"web/server/icon.svg"}),
          page_asset("/page/style.css", "text/css",
                     {"web/shared/page.css", "web/server/frame.css", "web/server/statement.css"}),
          page_asset("/page/script.js", "text/javascript", {"web/server/script.js"})};
}

}  // namespace judge::server

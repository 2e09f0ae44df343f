#include <initializer_list>
#include <string>

#include "base/embedded_files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "server/api/application.hpp"

namespace judge::server {
namespace {

// Pictures come through fetch, which can send a token. Only the policy "statement" may parse HTML.
constexpr auto kPagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types statement";

/// Those embedded files as one.
http::Response page_file(const std::string& type, std::initializer_list<const char*> parts) {
  http::Response response{.content_type = type + "; charset=utf-8",
                          .headers = {{"Content-Security-Policy", kPagePolicy},
                                      {"Cross-Origin-Opener-Policy", "same-origin"},
                                      {"Referrer-Policy", "same-origin"},
                                      {"X-Frame-Options", "DENY"}}};
  for (const char* part : parts) response.body += embedded_file(part).value();
  return response;
}

/// The page names the file with a hash of its content, so a browser fetches it once per release.
Route page_asset(const std::string& path, const http::Response& file, std::string& page) {
  const std::string version = sha256_hex(file.body).substr(0, 16);
  page = replace_all(page, path, path + "?v=" + version);
  return {"GET", "/" + path, Permission::kPublic, [file, version](const Call& call) {
            http::Response response = file;
            if (call.request.parameter("v") == version)
              response.headers["Cache-Control"] = "max-age=31536000, immutable";
            return response;
          }};
}

}  // namespace

Routes page_routes() {
  http::Response page = page_file("text/html", {"web/server/index.html"});
  const http::Response style = page_file(
      "text/css", {"web/shared/page.css", "web/server/frame.css", "web/server/statement.css",
                   "web/server/codemirror.css", "web/server/editor.css", "web/server/contest.css"});
  Routes routes{
      page_asset("page/icon.svg", page_file("image/svg+xml", {"web/server/icon.svg"}), page.body),
      page_asset("page/style.css", style, page.body),
      page_asset("page/script.js", page_file("text/javascript", {"web/server/script.js"}),
                 page.body)};
  routes.push_back({"GET", "/", Permission::kPublic, [page](const Call&) { return page; }});
  return routes;
}

}  // namespace judge::server

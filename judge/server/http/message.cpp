#include "server/http/message.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace judge::server::http {

void add_header(Fields& headers, std::string_view name, std::string_view value) {
  const auto [place, is_new] = headers.try_emplace(lower_case(name));
  place->second.append(is_new ? "" : ", ").append(value);
}

std::string Request::header(const std::string& lower_case_name) const {
  const auto found = headers.find(lower_case_name);
  return found == headers.end() ? "" : found->second;
}

std::optional<std::string> Request::parameter(const std::string& name) const {
  const auto found = query.find(name);
  return found == query.end() ? std::nullopt : std::optional(found->second);
}

std::string Request::media_type() const {
  return lower_case(trim(split(header("content-type"), ';')[0]));
}

Response error_response(int status, std::string_view code, std::string_view message) {
  using Json = nlohmann::ordered_json;
  const Json body{{"error", message}, {"code", code}};
  Response response{status, "application/json; charset=utf-8",
                    body.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'};
  if (status == 429 || status == 503) response.headers["Retry-After"] = "1";
  if (status == 401) response.headers["WWW-Authenticate"] = "Bearer";
  return response;
}

}  // namespace judge::server::http

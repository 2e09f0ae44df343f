#include "server/api/body_fields.hpp"

#include <fmt/core.h>

namespace judge::server {
namespace {

constexpr std::size_t kLongestIdempotencyKey = 255;

}  // namespace

void refuse_field(std::string_view name, std::string_view fault) {
  throw HttpError(422, "bad-field", fmt::format("{}: {}", name, fault), std::string(name));
}

std::string idempotency_key(const http::Request& request) {
  std::string key = request.header("idempotency-key");
  if (key.size() > kLongestIdempotencyKey)
    refuse_field("Idempotency-Key", fmt::format("use at most {} bytes", kLongestIdempotencyKey));
  return key;
}

BodyFields::BodyFields(const http::Request& request, const std::vector<std::string>& known)
    : body_(json_body(request)) {
  for (const auto& field : body_.items()) {
    if (std::ranges::count(known, field.key()) == 0)
      refuse_field(abbreviate(field.key()),
                   "there is no such field; " + suggest(field.key(), known));
  }
}

std::optional<std::string> BodyFields::find_text(const char* name) const {
  const Json* value = find(name);
  if (value == nullptr) return std::nullopt;
  if (!value->is_string()) refuse_field(name, "it must be a string");
  return value->get<std::string>();
}

bool BodyFields::flag(const char* name) const {
  const Json* value = find(name);
  if (value != nullptr && !value->is_boolean()) refuse_field(name, "it must be true or false");
  return value != nullptr && value->get<bool>();
}

std::int64_t BodyFields::integer(const char* name, std::int64_t least, std::int64_t most) const {
  const Json* value = find(name);
  if (value == nullptr || !value->is_number_integer() ||
      value->get<double>() < static_cast<double>(least) ||
      value->get<double>() > static_cast<double>(most))
    refuse_field(name, fmt::format("give a whole number from {} to {}", least, most));
  return value->get<std::int64_t>();
}

const Json* BodyFields::find(const char* name) const {
  const auto found = body_.find(name);
  return found == body_.end() || found->is_null() ? nullptr : &*found;
}

}  // namespace judge::server

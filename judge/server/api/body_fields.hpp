#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/api/route.hpp"

namespace judge::server {

/// Throws an HttpError with 422 that names the field.
[[noreturn]] void refuse_field(std::string_view name, std::string_view fault);

/// Empty if there is none. Throws as refuse_field() does.
[[nodiscard]] std::string idempotency_key(const http::Request& request);

/// A request's JSON object, in which null stands for a field that is left out. An unknown field or
/// a value of the wrong type is refused.
class BodyFields {
 public:
  BodyFields(const http::Request& request, const std::vector<std::string>& known);

  [[nodiscard]] std::optional<std::string> find_text(const char* name) const;
  /// Empty if it is left out.
  [[nodiscard]] std::string text(const char* name) const { return find_text(name).value_or(""); }
  [[nodiscard]] bool flag(const char* name) const;
  /// It must be there.
  [[nodiscard]] std::int64_t integer(const char* name, std::int64_t least, std::int64_t most) const;

 private:
  [[nodiscard]] const Json* find(const char* name) const;

  Json body_;
};

}  // namespace judge::server

#pragma once

#include <string>
#include <string_view>

#include <fmt/core.h>

#include "base/error.hpp"
#include "report/json_parts.hpp"

// The JSON that a server stores, and exchanges with its workers. Each document has a version.

namespace judge::server {

using Json = nlohmann::ordered_json;

inline constexpr int kDocumentVersion = 2;

/// On one line. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string compact_json(const Json& document);

[[nodiscard]] inline Json text_or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

/// An object nested at most 32 deep, with at most 1,000 keys in each. Throws InputError.
[[nodiscard]] Json parse_json(std::string_view text);

[[nodiscard]] std::string write_document(const Json& fields);

/// What `read` makes of it. Throws InputError, also for whatever `read` throws.
template <typename Read>
auto read_document(std::string_view what, std::string_view text, const Read& read) {
  try {
    const Json document = parse_json(text);
    if (document.at("version").get<int>() > kDocumentVersion)
      throw InputError("a newer judge wrote it; upgrade this one");
    return read(document);
  } catch (const std::exception& error) {
    throw InputError(fmt::format("cannot read the {}: {}", what, error.what()));
  }
}

}  // namespace judge::server

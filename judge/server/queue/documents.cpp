#include "server/queue/documents.hpp"

#include <array>

#include "base/text.hpp"

namespace judge::server {
namespace {

constexpr std::size_t kDeepest = 32;
/// An object that keeps its order finds a key by looking at each.
constexpr std::size_t kMostKeys = 1000;

/// Before parsing, because the library's own hook takes quadratic time on a long array.
void check_json_shape(std::string_view text) {
  std::array<std::size_t, kDeepest + 1> keys{};
  std::size_t depth = 0;
  bool is_in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char byte = text[i];
    if (byte == '"') is_in_string = !is_in_string;
    if (is_in_string) {
      i += byte == '\\' ? 1 : 0;
    } else if (byte == '{' || byte == '[') {
      if (++depth > kDeepest) throw InputError(fmt::format("it is nested over {} deep", kDeepest));
      keys[depth] = 0;
    } else if ((byte == '}' || byte == ']') && depth > 0) {
      --depth;
    } else if (byte == ':' && ++keys[depth] > kMostKeys) {
      throw InputError(fmt::format("it has an object with over {} keys", kMostKeys));
    }
  }
}

}  // namespace

std::string compact_json(const Json& document) {
  return document.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json parse_json(std::string_view text) {
  check_json_shape(text);
  try {
    Json document = Json::parse(text);
    if (!document.is_object()) throw InputError("it is no JSON object; write {\"KEY\": VALUE}");
    return document;
  } catch (const Json::exception& error) {
    const std::string_view reason = error.what();
    throw InputError("it is not JSON: " + abbreviate(reason.substr(reason.find(' ') + 1), 200));
  }
}

std::string write_document(const Json& fields) {
  Json document{{"version", kDocumentVersion}};
  document.update(fields);
  return compact_json(document);
}

}  // namespace judge::server

#include "server/api/source_text.hpp"

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace judge {

std::string declared_encoding(const std::string& bytes, const Language& language) {
  const auto found = language.encoding_declaration.find_all(
      std::string_view(bytes).substr(0, bytes.find('\n', bytes.find('\n') + 1)));
  return found.empty() ? "" : found[0];
}

std::string source_encoding(const std::string& bytes, const Language& language,
                            const std::string& given) {
  const std::string declared = declared_encoding(bytes, language);
  return is_known_encoding(declared) && !lower_case(declared).starts_with("utf") ? declared : given;
}

const Language* language_of_included(const std::string& name, const Languages& languages) {
  for (const Language& language : languages.all()) {
    if (language.is_source(name) || language.is_header(name)) return &language;
  }
  return nullptr;
}

}  // namespace judge

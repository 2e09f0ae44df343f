#include "base/escape.hpp"

#include <charconv>

#include <fmt/core.h>

#include "base/text.hpp"

namespace judge {

std::string escape_html(std::string_view text) {
  std::string escaped;
  for (const char byte : printable(text)) {
    if (std::string_view("<>&\"'").find(byte) == std::string_view::npos) {
      escaped += byte;
    } else {
      escaped += fmt::format("&#{};", static_cast<int>(byte));
    }
  }
  return escaped;
}

bool is_url_safe(char byte) {
  return is_digit(byte) || is_letter(byte) || byte == '-' || byte == '.' || byte == '_';
}

std::string percent_encode(std::string_view text) {
  std::string encoded;
  for (const char byte : text) {
    encoded += is_url_safe(byte) ? std::string(1, byte)
                                 : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return encoded;
}

std::string percent_decode(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    const std::string_view digits = text.substr(i + 1, 2);
    const bool is_escape =
        text[i] == '%' && digits.size() == 2 &&
        std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
    plain += is_escape ? static_cast<char>(byte) : text[i];
    i += is_escape ? 2 : 0;
  }
  return plain;
}

}  // namespace judge

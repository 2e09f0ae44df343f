#include "base/base64.hpp"

#include <openssl/evp.h>

#include "base/text.hpp"

namespace judge {
namespace {

const unsigned char* octets_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

unsigned char* room_in(std::string& text) {
  return reinterpret_cast<unsigned char*>(text.data());
}

}  // namespace

std::string to_base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
  text.resize(EVP_EncodeBlock(room_in(text), octets_of(bytes), static_cast<int>(bytes.size())));
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, is_space);
  digits.erase(digits.find_last_not_of('=') + 1);
  // OpenSSL would read a stray = as a digit, and pass over a - at the end.
  if (digits.size() % 4 == 1 || digits.find_first_of("=-") != std::string::npos)
    return std::nullopt;
  const std::size_t size = digits.size() * 3 / 4;
  digits.resize((digits.size() + 3) / 4 * 4, 'A');
  std::string bytes(digits.size() / 4 * 3, '\0');
  if (EVP_DecodeBlock(room_in(bytes), octets_of(digits), static_cast<int>(digits.size())) !=
      static_cast<int>(bytes.size())) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace judge

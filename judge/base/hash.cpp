#include "base/hash.hpp"

// The EVP interface reads a configuration and loads providers, which costs more than hashing a
// whole test set of small files.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

namespace judge {

Hasher::Hasher() : state_(std::make_unique<SHA256_CTX>()) {
  SHA256_Init(state_.get());
}

Hasher::~Hasher() = default;

Hasher& Hasher::add_bytes(std::string_view bytes) {
  SHA256_Update(state_.get(), bytes.data(), bytes.size());
  return *this;
}

Hasher& Hasher::add_content(const Fd& file) {
  for_each_chunk(file, [this](std::string_view chunk) { add_bytes(chunk); });
  return *this;
}

Hasher& Hasher::add_field(std::string_view field) {
  return add_bytes(std::to_string(field.size()) + ':').add_bytes(field);
}

Digest Hasher::finish() {
  Digest digest{};
  SHA256_Final(digest.data(), state_.get());
  SHA256_Init(state_.get());
  return digest;
}

std::string Hasher::finish_hex() {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string hex;
  for (const unsigned char byte : finish()) hex += {kDigits[byte >> 4], kDigits[byte & 15]};
  return hex;
}

std::string sha256_hex(std::string_view bytes) {
  return Hasher().add_bytes(bytes).finish_hex();
}

std::string sha256_hex(const Fd& file) {
  return Hasher().add_content(file).finish_hex();
}

std::array<unsigned char, 64> sha512(std::string_view bytes) {
  std::array<unsigned char, 64> digest{};
  SHA512_CTX state;
  SHA512_Init(&state);
  SHA512_Update(&state, bytes.data(), bytes.size());
  SHA512_Final(digest.data(), &state);
  return digest;
}

}  // namespace judge

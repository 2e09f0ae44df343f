#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "base/fd.hpp"

struct SHA256state_st;

namespace judge {

using Digest = std::array<unsigned char, 32>;

/// SHA-256.
class Hasher {
 public:
  Hasher();
  Hasher(const Hasher&) = delete;
  Hasher& operator=(const Hasher&) = delete;
  ~Hasher();

  Hasher& add_bytes(std::string_view bytes);

  Hasher& add_content(const Fd& file);

  /// Adds the length too, so that ("ab", "c") and ("a", "bc") differ.
  Hasher& add_field(std::string_view field);

  /// Both return the hash of what was added, and start again.
  [[nodiscard]] Digest finish();
  [[nodiscard]] std::string finish_hex();

 private:
  std::unique_ptr<SHA256state_st> state_;
};

[[nodiscard]] std::string sha256_hex(std::string_view bytes);
[[nodiscard]] std::string sha256_hex(const Fd& file);

/// For the seeds of other judges' generators.
[[nodiscard]] std::array<unsigned char, 64> sha512(std::string_view bytes);

}  // namespace judge

#include "server/storage/random_ids.hpp"

#include <unistd.h>

#include <vector>

#include <fmt/format.h>

#include "base/error.hpp"

namespace judge::server {
namespace {

std::string random_hex(std::size_t size) {
  std::vector<unsigned char> bytes(size);
  checked(getentropy(bytes.data(), size), "draw random bytes");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

}  // namespace

std::string random_id() {
  const std::string hex = random_hex(16);
  return fmt::format("{}-{}-4{}-a{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(13, 3),
                     hex.substr(17, 3), hex.substr(20));
}

std::string random_token() {
  return "judge_" + random_hex(24);
}

}  // namespace judge::server

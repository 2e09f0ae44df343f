#include "server/storage/record.hpp"

#include <unistd.h>

#include <chrono>
#include <ctime>

#include <fmt/chrono.h>
#include <fmt/format.h>

namespace judge::server {
namespace {

std::string random_hex(std::size_t size) {
  std::vector<unsigned char> bytes(size);
  checked(getentropy(bytes.data(), size), "draw random bytes");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

}  // namespace

Timestamp timestamp_of(std::chrono::system_clock::time_point time) {
  return std::chrono::floor<std::chrono::milliseconds>(time.time_since_epoch()).count();
}

Timestamp timestamp_now() {
  return timestamp_of(std::chrono::system_clock::now());
}

std::string format_timestamp(Timestamp time) {
  return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(time / 1000), time % 1000);
}

std::string random_id() {
  const std::string hex = random_hex(16);
  return fmt::format("{}-{}-4{}-a{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(13, 3),
                     hex.substr(17, 3), hex.substr(20));
}

std::string random_token() {
  return "judge_" + random_hex(24);
}

}  // namespace judge::server

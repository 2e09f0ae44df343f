#include "server/storage/record.hpp"

#include <chrono>
#include <ctime>

#include <fmt/chrono.h>

namespace judge::server {

Timestamp timestamp_now() {
  const auto since = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(since).count();
}

std::string format_timestamp(Timestamp time) {
  return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(time / 1000), time % 1000);
}

}  // namespace judge::server

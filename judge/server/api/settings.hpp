#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "evaluate/context.hpp"
#include "server/http/server.hpp"
#include "server/queue/log.hpp"

namespace judge::server {

/// What the operator chose for `judge serve`.
struct ServiceSettings {
  http::Address listen{"127.0.0.1", 2358};
  std::filesystem::path data = "judge-data";
  std::filesystem::path problems;  // may be empty
  std::filesystem::path contest;   // as may this and the next two
  std::string roster;
  std::string public_url;
  std::string nats;  // empty if the server judges by itself
  std::string nats_token;
  std::chrono::milliseconds ack_wait{15000};
  std::vector<std::string> callback_hosts;  // HOST or HOST:PORT
  Bytes body_limit = 8 * kMiB;
  Bytes upload_limit = kGiB;
  std::size_t queue_limit = 10'000;
  std::size_t rate_limit = 1000;  // requests per second and user
  std::size_t run_limit = 12;     // trials per minute and user
  http::ServerLimits connections;
  evaluate::ContextOptions context;
  std::string version;  // of this program
  Log log;
};

}  // namespace judge::server

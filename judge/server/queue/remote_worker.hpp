#pragma once

#include <string>

#include "evaluate/context.hpp"
#include "server/queue/log.hpp"

namespace judge::server {

/// What the operator chose for `judge worker`.
struct WorkerSettings {
  std::string nats;
  std::string nats_token;
  std::string server;  // empty for the URL that the server has left in the queue
  std::string token;
  evaluate::ContextOptions context;
  Log log;
};

/// Judges the queue's jobs until the descriptor `stop` can be read, and finishes those in hand.
void run_worker(const WorkerSettings& settings, const language::Languages& languages, int stop);

}  // namespace judge::server

#pragma once

#include <string>
#include <vector>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "server/queue/fair_queue.hpp"

namespace judge::server {

/// What a worker keeps telling its server.
struct WorkerOffer {
  std::string worker;  // new for each process
  LanguageSet languages;
  std::size_t slots = 0;  // how many jobs it can hold, with those in hand

  /// Workers with the same languages form a pool, and any of them may get any of its jobs.
  [[nodiscard]] std::string pool() const {
    return sha256_hex(join({languages.begin(), languages.end()}, "\n")).substr(0, 16);
  }
};

}  // namespace judge::server

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "stress/case.hpp"

namespace judge::stress {

/// Lots of valid inputs with their answers, kept in memory for later searches. Thread-safe.
class Pool {
 public:
  using Lot = std::shared_ptr<const std::vector<Case>>;

  explicit Pool(Bytes room) : room_(room) {}

  /// `make` fills a lot that is not here, and returns whether it is whole, so may be kept.
  [[nodiscard]] Lot get(std::uint64_t seed, std::size_t place,
                        const std::function<bool(std::vector<Case>&)>& make) {
    std::unique_lock lock(mutex_);
    if (const auto kept = lots_.find({seed, place}); kept != lots_.end()) return kept->second;
    lock.unlock();
    const auto lot = std::make_shared<std::vector<Case>>();
    const bool is_whole = make(*lot);
    Bytes size = sizeof(Case);
    for (const Case& test : *lot) size += sizeof(Case) + test.input.size() + test.answer.size();
    lock.lock();
    if (is_whole && size <= room_ && lots_.try_emplace({seed, place}, lot).second) room_ -= size;
    return lot;
  }

 private:
  std::mutex mutex_;
  Bytes room_;
  std::map<std::pair<std::uint64_t, std::size_t>, Lot> lots_;
};

}  // namespace judge::stress

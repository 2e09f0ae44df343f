#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "stress/case.hpp"

namespace judge::stress {

/// Batches of valid inputs with their answers, kept in memory for later searches. Thread-safe.
class BatchCache {
 public:
  using Batch = std::shared_ptr<const std::vector<Case>>;

  explicit BatchCache(Bytes room) : room_(room) {}

  /// `make` fills a batch that is not here, and returns whether it is whole, so may be kept.
  [[nodiscard]] Batch get(std::uint64_t seed, std::size_t place,
                          const std::function<bool(std::vector<Case>&)>& make) {
    std::unique_lock lock(mutex_);
    if (const auto kept = batches_.find({seed, place}); kept != batches_.end()) return kept->second;
    lock.unlock();
    const auto batch = std::make_shared<std::vector<Case>>();
    const bool is_whole = make(*batch);
    Bytes size = sizeof(Case);
    for (const Case& test : *batch) size += sizeof(Case) + test.input.size() + test.answer.size();
    lock.lock();
    if (is_whole && size <= room_ && batches_.try_emplace({seed, place}, batch).second)
      room_ -= size;
    return batch;
  }

 private:
  std::mutex mutex_;
  Bytes room_;
  std::map<std::pair<std::uint64_t, std::size_t>, Batch> batches_;
};

}  // namespace judge::stress

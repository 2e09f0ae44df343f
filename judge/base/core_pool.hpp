#pragma once

#include <condition_variable>
#include <mutex>

namespace judge {

/// The cores that several pieces of work share. Thread-safe.
class CorePool {
 public:
  /// What one piece of work holds: always one core, and at times more that nobody else wants.
  class Share {
   public:
    /// Waits for a core, and comes before anyone who would borrow it.
    explicit Share(CorePool& pool);
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share();

    /// Takes another core if one is idle.
    [[nodiscard]] bool grow();
    /// Gives a core back, unless it is the last.
    void shrink();
    /// Whether someone waits for a first core.
    [[nodiscard]] bool should_shrink() const;

   private:
    CorePool& pool_;
    unsigned held_ = 1;  // under the pool's mutex
  };

  explicit CorePool(unsigned count) : free_(count) {}

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  unsigned free_;
  unsigned waiting_ = 0;
};

}  // namespace judge

#pragma once

#include <optional>
#include <string>

#include "base/store.hpp"
#include "execute/executor.hpp"

namespace judge::execute {

/// Runs an action only if the store has no outcome for its digest. It keeps only successes, since
/// a failure may be the machine's doing.
class CachingExecutor : public Executor {
 public:
  /// With `is_afresh` it stores outcomes but takes none.
  CachingExecutor(Executor& inner, Store& store, bool is_afresh = false)
      : inner_(inner), store_(store), is_afresh_(is_afresh) {}

  Outcome run(const Action& action) override;

  [[nodiscard]] sandbox::Isolation isolation() const override { return inner_.isolation(); }
  [[nodiscard]] bool has_cgroup() const override { return inner_.has_cgroup(); }

 private:
  [[nodiscard]] std::optional<Outcome> recall(const std::string& key) const;

  Executor& inner_;
  Store& store_;
  bool is_afresh_;
};

}  // namespace judge::execute

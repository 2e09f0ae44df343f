#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

#include "language/language.hpp"
#include "language/toolchain.hpp"

namespace judge::server {

/// Which languages' tools this machine has. Thread-safe.
class InstalledLanguages {
 public:
  explicit InstalledLanguages(const language::Languages& languages) : languages_(languages) {}

  /// Why it cannot be used here; empty if it can. This may run its tools. One that is missing is
  /// looked for again after a few seconds, so that installing it needs no restart.
  [[nodiscard]] std::string fault_of(const std::string& id);

  /// As far as fault_of() has found. It does not block.
  [[nodiscard]] bool is_known_missing(const std::string& id) const;

 private:
  struct Finding {
    std::string fault;
    std::chrono::steady_clock::time_point time;
  };

  const language::Languages& languages_;
  language::Toolchains toolchains_;
  mutable std::mutex mutex_;
  std::map<std::string, Finding> findings_;
};

}  // namespace judge::server

#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "base/fd.hpp"

// Trusted processes, which run outside the sandbox: helpers, and probes of toolchains.

namespace judge::execute {

/// A child that starts in the root folder. The destructor gives it a moment to exit, then kills it.
class TrustedProcess {
 public:
  /// Standard input is `input`, and both outputs are `output`; -1 stands for /dev/null.
  TrustedProcess(const std::filesystem::path& executable, const std::vector<std::string>& arguments,
                 int input, int output);
  TrustedProcess(const TrustedProcess&) = delete;
  TrustedProcess& operator=(const TrustedProcess&) = delete;
  ~TrustedProcess();

  /// Whether it exited with 0 within the time.
  bool succeeds_within(int milliseconds);

 private:
  struct Child;
  std::unique_ptr<Child> child_;
  Fd exited_;
};

struct ProbeResult {
  bool succeeded = false;
  std::string output;
};

[[nodiscard]] ProbeResult probe(const std::filesystem::path& executable,
                                const std::vector<std::string>& arguments);

}  // namespace judge::execute

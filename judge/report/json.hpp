#pragma once

#include <string>
#include <vector>

#include "base/store.hpp"
#include "model/findings.hpp"
#include "model/gradebook.hpp"
#include "model/lock.hpp"
#include "model/report.hpp"
#include "model/run_report.hpp"

// The JSON document of each command. Text that a program wrote is made printable first.

namespace judge::report {

void write_gradebook_json(const Gradebook& book, const ChunkSink& sink);

[[nodiscard]] std::string verification_json(const Verification& verification);

/// For a command that writes a problem.
[[nodiscard]] std::string written_json(const std::string& path,
                                       const std::vector<std::string>& warnings);

[[nodiscard]] std::string generate_json(const std::string& problem, const Lock& lock,
                                        const std::vector<LockDifference>& differences);

[[nodiscard]] std::string run_json(const RunReport& report);

[[nodiscard]] std::string cache_json(const std::string& folder, const StoreUsage& usage,
                                     Bytes limit);

struct StubReport {
  std::string language;
  std::string signature;
  std::string code;
  std::string hint;
};

[[nodiscard]] std::string stub_json(const StubReport& stub);

[[nodiscard]] std::string listening_json(const std::string& url);

/// A new one has its secret, and an older one its time.
struct TokenReport {
  std::string name;
  std::string role;
  std::string created_at;
  std::string token;
};

[[nodiscard]] std::string tokens_json(const std::vector<TokenReport>& tokens);

[[nodiscard]] std::string error_json(const std::string& message, int exit_code);

}  // namespace judge::report

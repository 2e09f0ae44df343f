#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "evaluate/context.hpp"
#include "model/health.hpp"
#include "sandbox/run.hpp"

namespace judge::doctor {

/// Tries the cache, each sandbox, and the `wanted` languages: each compiles and runs its sample
/// afresh. What is missing or broken is part of the result, and throws nothing.
[[nodiscard]] Health diagnose(const language::Languages& languages,
                              const std::vector<const language::Language*>& wanted,
                              evaluate::ContextOptions options, bool tries_printing = false);

/// Prints a trial statement with each tool and font that `judge statement` may need.
[[nodiscard]] std::vector<HealthCheck> check_printing(evaluate::Context& context);

/// Why something is missing, and the command that provides it.
struct Fix {
  std::string reason;
  std::string command;
};

/// For a sandbox that does not start, from the settings of the system below `root`.
[[nodiscard]] Fix fix_for(sandbox::Isolation isolation, const std::filesystem::path& root = "/");

/// For having no cgroup.
[[nodiscard]] Fix fix_for_cgroup(const std::filesystem::path& root = "/");

}  // namespace judge::doctor

#pragma once

#include <filesystem>
#include <string>

#include "sandbox/run.hpp"

namespace judge::doctor {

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

#pragma once

#include <filesystem>
#include <string>

#include "sandbox/run.hpp"

namespace judge {

/// What a person can do about a gap, and the command that does it.
struct Cure {
  std::string reason;
  std::string command;
};

/// For a sandbox that does not start, from the settings of the system below `root`.
[[nodiscard]] Cure cure_for(Isolation isolation, const std::filesystem::path& root = "/");

/// For having no cgroup.
[[nodiscard]] Cure cure_for_cgroup(const std::filesystem::path& root = "/");

}  // namespace judge

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sandbox/run.hpp"

namespace judge::sandbox {

/// The first argument that makes the binary a helper.
inline constexpr std::string_view kHelperCommand = "--sandbox-helper";

/// The arguments that start a helper. Its standard input must be its socket. `cgroup` is the
/// folder for the cgroups of its runs, or empty.
[[nodiscard]] std::vector<std::string> helper_arguments(Isolation isolation,
                                                        const std::string& scratch,
                                                        const std::string& cgroup);

/// Serves runs until the socket closes or the sandbox fails. The process must have one thread.
int helper_main(const std::vector<std::string>& arguments);

}  // namespace judge::sandbox

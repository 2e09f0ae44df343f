#pragma once

#include <filesystem>
#include <string>

#include "base/units.hpp"

namespace judge {

/// The value of an environment variable; empty if it is not set.
[[nodiscard]] std::string environment_variable(const char* name);

/// Empty if the user has none.
[[nodiscard]] std::filesystem::path home_folder();

/// $JUDGE_CACHE_DIR, else $XDG_CACHE_HOME/judge, else ~/.cache/judge.
[[nodiscard]] std::filesystem::path cache_folder();

/// $JUDGE_CACHE_SIZE, else 4 GiB.
[[nodiscard]] Bytes cache_size_limit();

/// $JUDGE_CONFIG_DIR, else $XDG_CONFIG_HOME/judge, else ~/.config/judge; empty with no home.
[[nodiscard]] std::filesystem::path config_folder();

/// The cores that this process may run on.
[[nodiscard]] unsigned usable_cores();

}  // namespace judge

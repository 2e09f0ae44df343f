#pragma once

#include <map>
#include <string>
#include <vector>

#include "language/sources.hpp"
#include "model/limits.hpp"

namespace judge::language {

/// Fills in a language's command for these sources. `values` has the tools and the folders.
[[nodiscard]] std::vector<std::string> expand_command(const std::vector<std::string>& words,
                                                      const Sources& sources,
                                                      std::map<std::string, std::string> values);

/// Fills in {stack_kib}, {memory_mib} and {memory_mib+N}.
[[nodiscard]] std::string fill_limits(const std::string& word, const Limits& limits);

}  // namespace judge::language

#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "mutate/mutation.hpp"

// A schema is one C, C++ or Java source that holds many mutants, so that they cost one compilation.

namespace judge::mutate {

/// `chosen` are indices of mutations that have a site.
[[nodiscard]] std::string write_schema(std::string_view source, Dialect dialect,
                                       const std::vector<Mutation>& mutations,
                                       const std::vector<std::size_t>& chosen);

/// NAME=VALUE: the setting that makes a schema act as this mutant. Without one it is the original.
[[nodiscard]] std::string schema_setting(std::size_t mutation);

/// Java has no #line. This gives the errors in javac's log the numbers that they would have with
/// it.
[[nodiscard]] std::string with_schema_lines(std::string_view log, std::string_view schema);

/// Those of the `chosen` that the errors in a compiler's log point at.
[[nodiscard]] std::set<std::size_t> blame_for_errors(std::string_view log,
                                                     const std::vector<Mutation>& mutations,
                                                     const std::vector<std::size_t>& chosen);

}  // namespace judge::mutate

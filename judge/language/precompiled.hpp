#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "language/language.hpp"
#include "language/sources.hpp"

namespace judge::language {

/// The language changed to precompile its source as {bin}/header.gch, with the same flags. Nothing
/// unless its command is for C++ in the manner of GCC.
[[nodiscard]] std::optional<Language> for_precompiling(const Language& language);

/// The headers, with their brackets or quotes, that a C++ source includes before anything else.
[[nodiscard]] std::vector<std::string> leading_includes(std::string_view source);

/// Whether starting from a precompiled `header` must give the same program: each compiled file
/// includes it before anything else. Even a #pragma or a #define could change what it means.
[[nodiscard]] bool can_use_precompiled(const Sources& sources, const std::string& header);

}  // namespace judge::language

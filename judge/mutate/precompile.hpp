#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "language/compiler.hpp"

namespace judge::mutate {

/// The #include <…> lines before anything that could change what they mean.
[[nodiscard]] std::string system_includes(std::string_view source);

/// Precompiles `includes`, and returns the language changed to start each compilation from the
/// result. It needs a Compiler that has not met the language, as the sandbox must show more.
/// Nothing unless the language's command is for C++ in the manner of GCC.
[[nodiscard]] std::optional<language::Language> with_precompiled(const std::string& includes,
                                                                 const language::Language& language,
                                                                 language::Compiler& compiler);

}  // namespace judge::mutate

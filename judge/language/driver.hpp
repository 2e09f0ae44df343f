#pragma once

#include <vector>

#include "language/language.hpp"
#include "language/sources.hpp"
#include "model/signature.hpp"

namespace judge::language {

/// With this variable set to N, a driver reads the arguments of N calls, one after the other, and
/// writes each result on a line as soon as it has it.
inline constexpr auto kCallsVariable = "JUDGE_CALLS";

/// How to recognise the file that holds the function.
[[nodiscard]] Pattern function_pattern(const Signature& signature);

/// The sources with the language's driver added, as the attempts to compile in order: sites such
/// as LeetCode import the standard library for the contestant, but doing that always would break
/// programs that use its names for their own. Throws SourceFault if the function is not there.
[[nodiscard]] std::vector<Sources> add_driver(const Sources& sources, const Signature& signature,
                                              const Language& language, const Languages& languages);

}  // namespace judge::language

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "language/language.hpp"
#include "language/sources.hpp"
#include "language/toolchain.hpp"
#include "model/signature.hpp"

namespace judge::language {

/// With this variable set to N, a driver reads the inputs of N tests, one after the other, and
/// writes each result on a line as soon as it has it.
inline constexpr auto kCallsVariable = "JUDGE_CALLS";

/// In place of a result, this starts the reason why there is none, such as a list with a cycle.
inline constexpr std::string_view kFaultMark = "!";

/// This comes before a result whose arrays may be longer than the function meant them to be.
inline constexpr std::string_view kUnsizedMark = "?";

class DriverTemplates;
struct Driver;

/// What a driver that is no template can have filled in.
[[nodiscard]] Variables driver_placeholders(const Sources& sources, const Signature& signature,
                                            const Driver& driver, const DriverTemplates& templates);

/// How to recognise the file that holds the function or the class.
[[nodiscard]] Pattern function_pattern(const Signature& signature);

/// A problem's function or class, as a contestant sees it in one language.
struct Starter {
  std::string signature;
  std::string code;  // compiles as it is; empty if the driver has none
  std::string hint;
  Pattern misfit;  // in a compiler's errors, shows that the signature is the cause
};

/// Throws SourceFault if the problem cannot be solved in this language.
[[nodiscard]] Starter starter_for(const Signature& signature, const Language& language,
                                  const Languages& languages);

/// The sources with the language's driver added, as the attempts to compile in order: sites such
/// as LeetCode import the standard library for the contestant, but doing that always would break
/// programs that use its names for their own. Throws SourceFault if the function is not there.
[[nodiscard]] std::vector<Sources> add_driver(Sources sources, const Signature& signature,
                                              const Language& language, const Languages& languages,
                                              Toolchains& toolchains);

}  // namespace judge::language

#pragma once

#include <string>
#include <vector>

#include "language/language.hpp"
#include "language/sources.hpp"
#include "model/verdict.hpp"

namespace judge::language {

/// The language's hints that could apply to these sources.
[[nodiscard]] std::vector<Hint> hints_for(const Sources& sources, const Language& language);

/// That of the first hint that fits the verdict and what was said with it; else empty.
[[nodiscard]] std::string advice_on(Verdict verdict, const std::string& messages,
                                    const std::vector<Hint>& hints);

}  // namespace judge::language

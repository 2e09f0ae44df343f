#pragma once

#include <string>
#include <vector>

#include "model/verdict.hpp"
#include "program/language.hpp"
#include "program/sources.hpp"

namespace judge {

/// The language's hints that could apply to these sources.
[[nodiscard]] std::vector<Hint> hints_for(const Sources& sources, const Language& language);

/// That of the first hint that fits the verdict and what was said with it; else empty.
[[nodiscard]] std::string advice_on(Verdict verdict, const std::string& messages,
                                    const std::vector<Hint>& hints);

}  // namespace judge

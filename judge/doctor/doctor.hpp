#pragma once

#include <vector>

#include "evaluate/context.hpp"
#include "model/health.hpp"

namespace judge::doctor {

/// Tries the cache, each sandbox, and the `wanted` languages: each compiles and runs its sample
/// afresh. What is missing or broken is part of the result, and throws nothing.
[[nodiscard]] Health diagnose(const language::Languages& languages,
                              const std::vector<const language::Language*>& wanted,
                              evaluate::ContextOptions options);

}  // namespace judge::doctor

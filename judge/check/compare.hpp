#pragma once

#include "base/fd.hpp"
#include "model/classify.hpp"
#include "model/problem.hpp"

namespace judge::check {

/// Compares two files of any size by the comparer's rules.
[[nodiscard]] CheckResult compare(const Comparer& comparer, const Fd& answer, const Fd& output);

// The comparers behind compare() that have files of their own.
[[nodiscard]] CheckResult compare_tokens(const Comparer& comparer, const Fd& answer,
                                         const Fd& output);
[[nodiscard]] CheckResult compare_lines(const Comparer& comparer, const Fd& answer,
                                        const Fd& output);
[[nodiscard]] CheckResult compare_unordered_lines(const Comparer& comparer, const Fd& answer,
                                                  const Fd& output);

}  // namespace judge::check

#pragma once

#include "base/fd.hpp"
#include "model/classify.hpp"
#include "model/problem.hpp"

namespace judge {

/// Compares two files of any size by the comparer's rules.
[[nodiscard]] CheckResult compare(const Comparer& comparer, const Fd& answer, const Fd& output);

// The comparers behind compare(), one file each.
[[nodiscard]] CheckResult compare_exact(const Fd& answer, const Fd& output);
[[nodiscard]] CheckResult compare_tokens(const Comparer& comparer, const Fd& answer,
                                         const Fd& output);
[[nodiscard]] CheckResult compare_lines(const Comparer& comparer, const Fd& answer,
                                        const Fd& output);
[[nodiscard]] CheckResult compare_unordered_lines(const Comparer& comparer, const Fd& answer,
                                                  const Fd& output);

/// Whether `output` is within `tolerance` of `answer`, absolutely or relatively, bounds included.
[[nodiscard]] bool is_close(long double answer, long double output, double tolerance);

}  // namespace judge

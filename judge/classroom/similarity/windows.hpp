#pragma once

#include <cstdint>
#include <vector>

#include "model/gradebook.hpp"

namespace judge::classroom {

inline constexpr std::size_t kWindowTokens = 8;

/// A few tokens in a row. A name is hashed as where it first stands in the window, so renaming
/// changes no hash, while `a[i] = a[j]` and `a[i] = b[i]` still differ.
struct Window {
  std::uint64_t hash = 0;
  LineRange lines;
};

/// One from each token on, in order, leaving out comments, imports, braces, modifiers and what
/// strings say. Only the first 20,000 are returned.
[[nodiscard]] std::vector<Window> windows_of(const std::vector<SourceFile>& sources);

}  // namespace judge::classroom

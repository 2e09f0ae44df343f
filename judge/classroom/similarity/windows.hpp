#pragma once

#include <cstdint>
#include <functional>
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

/// The longest stretches that the two have in common, in the left one's order. Each is made of
/// windows that `counts` accepts, and no window is in two.
[[nodiscard]] std::vector<Passage> find_passages(const std::vector<Window>& left,
                                                 const std::vector<Window>& right,
                                                 const std::function<bool(std::uint64_t)>& counts);

}  // namespace judge::classroom

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "input/random.hpp"

namespace judge::input {

struct Brackets {
  std::u32string pairs;   // each opening bracket, and then its closing one
  std::u32string others;  // which may stand anywhere
};

[[nodiscard]] Brackets brackets_in(std::u32string_view alphabet);

/// The place, from 0, of a bracket that has no match.
[[nodiscard]] std::optional<std::size_t> find_unmatched(const Brackets& brackets,
                                                        std::u32string_view text);

/// A balanced string that follows `wishes`: an even index opens a bracket and an odd one closes
/// one, where that is possible. Its length must be even unless there are other characters.
[[nodiscard]] std::u32string balance(const Brackets& brackets, const std::vector<Int>& wishes,
                                     Random& random);

}  // namespace judge::input

#pragma once

// An input without a description, as text.

#include <optional>
#include <string_view>

#include "stress/changes.hpp"

namespace judge::stress {

/// A word or a number. Brackets, commas and quotes separate them in JSON.
struct Token {
  Span bytes;
  std::size_t line = 0;
  std::optional<input::Int> number;  // if it is an integer as one would print it
};

[[nodiscard]] std::vector<Token> tokens_of(std::string_view text, bool is_json);

/// Cuts of lines, tokens and characters, most with a count that is lowered to match.
[[nodiscard]] std::vector<Change> text_cuts(const std::string& text, bool is_json);

}  // namespace judge::stress

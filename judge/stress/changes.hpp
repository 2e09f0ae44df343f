#pragma once

// Changes to an input: by its values where there is a description, else by its lines and tokens.
// None is sure to be valid.

#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "input/random.hpp"
#include "model/problem.hpp"

namespace judge::stress {

/// Makes a changed input when it is called, from any thread.
using Change = std::function<std::string()>;

/// Changes that may make the input simpler, the largest first. Their number is bounded.
[[nodiscard]] std::vector<Change> reductions_of(const Problem& problem, const std::string& text);

/// Where a step has only brought numbers nearer to 0, the same step many times over, the longest
/// first. What keeps a sum or a remainder once will often do so again.
[[nodiscard]] std::vector<Change> repetitions_of(const std::string& before,
                                                 const std::string& after, bool is_json);

/// The input after a few random changes.
[[nodiscard]] std::string vary(const Problem& problem, const std::string& text,
                               input::Random& random);

/// So many inputs of the same sizes and values as `text`, in other orders.
[[nodiscard]] std::vector<std::string> rearrange(const input::InputDescription& description,
                                                 const std::string& text, std::size_t count,
                                                 input::Random& random);

/// Orders inputs, the simplest first.
struct Complexity {
  std::size_t items = 0;      // numbers and other characters
  long double magnitude = 0;  // their summed distances from 0, "a" or "."
  std::size_t length = 0;
  std::string text;

  [[nodiscard]] bool is_below(const Complexity& other) const {
    return std::tie(items, magnitude, length, text) <
           std::tie(other.items, other.magnitude, other.length, other.text);
  }
};

[[nodiscard]] Complexity complexity_of(std::string text);

/// A run of elements, rows, lines or characters.
struct Span {
  std::size_t first = 0;
  std::size_t count = 0;
};

/// All, halves, quarters and so on down to single ones; only a sample of each where there are many.
[[nodiscard]] std::vector<Span> spans_within(std::size_t size);

/// Numbers from `goal` up to the neighbour of `number`, each halving the distance left.
[[nodiscard]] std::vector<input::Int> steps_from(input::Int goal, input::Int number);

/// A word or a number. Brackets, commas and quotes separate them in JSON.
struct Token {
  Span bytes;
  std::size_t line = 0;
  std::optional<input::Int> number;  // if it is an integer as one would print it
};

[[nodiscard]] std::vector<Token> tokens_of(std::string_view text, bool is_json);

/// Cuts of lines, tokens and characters, most with a count that is lowered to match.
[[nodiscard]] std::vector<Change> text_cuts(const std::string& text, bool is_json);

// reductions_of() and vary() choose between these, by whether there is a description.
[[nodiscard]] std::vector<Change> value_reductions(const Description& description,
                                                   const std::string& text);
[[nodiscard]] std::vector<Change> text_reductions(const std::string& text, bool is_json);
[[nodiscard]] std::string vary_values(const input::InputDescription& description,
                                      const std::string& text, input::Random& random);
[[nodiscard]] std::string vary_text(std::string text, bool is_json, input::Random& random);

}  // namespace judge::stress

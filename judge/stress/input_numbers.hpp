#pragma once

#include "stress/sites.hpp"

namespace judge::stress {

/// The numbers and characters of one input, to be changed: by its description if there is one,
/// and else the integers among its tokens.
class InputNumbers {
 public:
  InputNumbers(const Problem& problem, std::string text);
  InputNumbers(const InputNumbers&) = delete;
  InputNumbers& operator=(const InputNumbers&) = delete;

  [[nodiscard]] std::size_t size() const { return description_ ? scalars_.size() : tokens_.size(); }
  [[nodiscard]] input::Int get(std::size_t place) const;
  [[nodiscard]] input::IntRange limits(std::size_t place) const;

  /// Takes the nearest number within its limits.
  void set(std::size_t place, input::Wide number);

  /// Puts a word over the characters from this place on, or in place of their whole string, if it
  /// has only the string's characters. Nothing but text() may be called after this.
  void write_last(std::size_t place, const std::u32string& word, bool is_whole);

  /// What its number must be multiplied by to be held, if it is a real.
  [[nodiscard]] input::Int unit(std::size_t place) const;

  /// The places of the same value in a row or repeat, or else of those on the same line.
  [[nodiscard]] std::vector<std::size_t> alike(std::size_t place) const;

  /// Favours those with a wide range, where chance finds little. There must be one.
  [[nodiscard]] std::size_t pick(input::Random& random) const;

  /// With the rest made to fit the changes, as far as it can be.
  [[nodiscard]] std::string text();

 private:
  Description description_;
  input::Record values_;
  std::vector<Scalar> scalars_;
  std::string text_;
  std::vector<Token> tokens_;
};

}  // namespace judge::stress

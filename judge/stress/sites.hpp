#pragma once

// The places in a parsed input that can be changed, and how the rest is made to fit a change.

#include "input/values.hpp"
#include "stress/changes.hpp"

namespace judge::stress {

/// One number, word of a choice or character, which no size depends on.
struct Scalar {
  const input::Node* node = nullptr;
  input::Element* element = nullptr;
  std::size_t letter = 0;  // its place in a string

  /// A character counts as its place in the alphabet.
  [[nodiscard]] input::Int get() const;
  [[nodiscard]] input::IntRange limits() const;
  [[nodiscard]] input::Int simplest() const;

  /// Takes the nearest number within its limits.
  void set(input::Wide number) const;
};

/// Something that has a length: a size that the input states, or a row, block or string that may
/// have any of several lengths.
struct Dimension {
  enum class Of { kSize, kRows, kColumns, kLetters };

  Of of = Of::kSize;
  const void* owner = nullptr;  // the Element of a size or a string, else the Value
  std::size_t length = 0;
};

struct Sites {
  std::vector<Scalar> scalars;
  std::vector<Dimension> dimensions;
  std::vector<Scalar> bounds;  // the sizes that only bound other numbers
};

/// In the order of the input. They point into `values`.
[[nodiscard]] Sites sites_of(const input::InputDescription& description, input::Record& values);

/// Shortens a dimension, or lengthens it by one, and with it all that depends on it.
struct Cut {
  Dimension dimension;
  Span span;                     // with a count of 0, the element at this place is doubled
  std::size_t first_column = 0;  // where a block loses columns along with its rows
  bool keeps_links = true;       // places are renumbered, and a vertex merges with a neighbour
};

/// Applies the cut, if any, then brings each length and value within its bounds as far as it can.
/// Returns the text.
[[nodiscard]] std::string fit_to_description(const input::InputDescription& description,
                                             input::Record& values, const Cut& cut = {});

}  // namespace judge::stress

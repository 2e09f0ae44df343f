#pragma once

// A recipe says how to draw an input at any scale: a rule for each size and a style for each value.

#include <map>
#include <vector>

#include "input/style.hpp"

namespace judge::input {

/// Values with equal seeds are drawn to go together, such as two strings that collide.
struct Styling {
  const Style* style = nullptr;
  unsigned variant = 0;
  StyleSeeds seeds{};
};

struct Recipe {
  std::uint64_t seed = 0;                 // for all that is left to chance
  double scale = 1;                       // each size is at most its greatest to this power
  std::map<std::size_t, SizeRule> sizes;  // by range; else the greatest, and one case
  std::map<std::size_t, Styling> values;  // by slot; else as in any random input
  Dictionary dictionary;
  bool needs_style = false;  // so there is no input where none of its styles can be applied
};

/// Roughly how many values and characters the largest input has.
[[nodiscard]] double most_values(const InputDescription& description);

/// The scale at which an input has about so many values; 1 if none has more.
[[nodiscard]] double scale_for(const InputDescription& description, std::size_t values);

/// With this variant of a style for all the values that it fits.
[[nodiscard]] Recipe styled_recipe(const InputDescription& description, const Style& style,
                                   unsigned variant, std::uint64_t seed);

/// For the styles that the description names. Nothing if it names none.
[[nodiscard]] std::optional<Recipe> named_recipe(const InputDescription& description,
                                                 const DrawOptions& options);

/// Each variant of each style that fits the description, the first variants first.
[[nodiscard]] std::vector<Styling> stylings_for(const InputDescription& description);

[[nodiscard]] Recipe random_recipe(const InputDescription& description, Random& random);

/// Changes the rule of a size, or all or part of the styling of a value.
void vary_recipe(const InputDescription& description, Recipe& recipe, Random& random);

}  // namespace judge::input

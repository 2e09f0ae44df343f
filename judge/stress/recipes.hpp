#pragma once

#include "input/recipe.hpp"
#include "stress/settings.hpp"

namespace judge::stress {

/// How many values an input has at each scale below the full one.
inline constexpr std::size_t kFewValues = 12;
inline constexpr std::size_t kSmallValues = 600;
inline constexpr std::size_t kMediumValues = 12'000;
inline constexpr std::size_t kAllValues = SIZE_MAX;

/// Draws hostile inputs from recipes, within the constraints of the group that allows the largest.
/// Thread-safe.
class RecipeSource {
 public:
  /// The setting must have a description.
  RecipeSource(const Setting& setting, input::Dictionary dictionary);

  /// A series that has each variant of each style, over and over, with those that aim at cost or
  /// the others. Nothing if no such style fits.
  [[nodiscard]] std::optional<input::Recipe> styled(std::size_t place, bool aims_at_cost,
                                                    input::Random& random) const;
  [[nodiscard]] std::size_t styled_count(bool aims_at_cost) const {
    return stylings_.at(aims_at_cost ? 1 : 0).size();
  }

  [[nodiscard]] input::Recipe any(input::Random& random) const;
  void vary(input::Recipe& recipe, input::Random& random) const;

  /// Whether there is no input with more than about so many values.
  [[nodiscard]] bool is_full_scale(std::size_t values) const {
    return input::scale_for(*description_, values) == 1;
  }

  /// Nothing if the recipe cannot be followed.
  [[nodiscard]] std::optional<Case> draw(input::Recipe recipe, std::size_t values,
                                         std::optional<std::size_t> size_budget = {}) const;

  /// A small input with no style: of values from their whole ranges, or else of many small ones.
  [[nodiscard]] std::optional<Case> plain(input::Random& random) const;

  /// The cases at this place in the series of styles: so many of medium size, or one of the
  /// greatest.
  [[nodiscard]] std::vector<Case> batch(std::uint64_t seed, std::size_t place,
                                        std::size_t medium = 6) const;

 private:
  Description description_;
  const Test* model_;
  input::Dictionary dictionary_;
  std::array<std::vector<input::Styling>, 2> stylings_;
};

}  // namespace judge::stress

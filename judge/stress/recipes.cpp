#include "stress/recipes.hpp"

#include "base/error.hpp"
#include "stress/work.hpp"

namespace judge::stress {
namespace {

constexpr double kMostValuesDrawn = 2e7;

}  // namespace

RecipeSource::RecipeSource(const Setting& setting, input::Dictionary dictionary)
    : description_(
          std::ranges::max(setting.descriptions, {},
                           [](const Description& each) { return input::most_values(*each); })),
      model_(setting.model),
      dictionary_(std::move(dictionary)) {
  for (const input::Styling& styling : input::stylings_for(*description_))
    stylings_.at(styling.style->aims_at_cost ? 1 : 0).push_back(styling);
}

std::optional<input::Recipe> RecipeSource::styled(std::size_t place, bool aims_at_cost,
                                                  input::Random& random) const {
  const std::vector<input::Styling>& stylings = stylings_.at(aims_at_cost ? 1 : 0);
  if (stylings.empty()) return std::nullopt;
  const input::Styling& styling = stylings[place % stylings.size()];
  const auto round = static_cast<unsigned>(place / stylings.size());
  input::Recipe recipe =
      input::styled_recipe(*description_, *styling.style,
                           styling.variant + round * styling.style->variants, random.bits());
  recipe.needs_style = true;
  for (auto changes = round == 0 ? 0 : random.below(3); changes > 0; --changes)
    vary(recipe, random);
  return recipe;
}

input::Recipe RecipeSource::any(input::Random& random) const {
  return input::random_recipe(*description_, random);
}

void RecipeSource::vary(input::Recipe& recipe, input::Random& random) const {
  input::vary_recipe(*description_, recipe, random);
}

std::optional<Case> RecipeSource::draw(input::Recipe recipe, std::size_t values,
                                       std::optional<std::size_t> size_budget) const {
  const double most =
      std::min({input::most_values(*description_), static_cast<double>(values), kMostValuesDrawn});
  recipe.scale = input::scale_for(*description_, static_cast<std::size_t>(most) + 1);
  recipe.dictionary = dictionary_;
  if (!size_budget) add_work(std::chrono::microseconds(static_cast<long>(most / 8)));
  try {
    return Case{.input = input::draw_input(description_, {.seed = recipe.seed,
                                                          .index = kFirstFreeDraw,
                                                          .size_budget = size_budget,
                                                          .recipe = &recipe}),
                .model = model_,
                .is_hostile = true};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<Case> RecipeSource::plain(input::Random& random) const {
  const std::size_t budget = 2 + random.skewed_below(100);
  if (is_full_scale(kFewValues) || random.one_in(2))
    return draw({.seed = random.bits()}, kSmallValues, budget);
  try {
    return Case{.input = input::draw_input(description_,
                                           {.seed = random.bits(),
                                            .index = kFirstFreeDraw,
                                            .size_budget = std::max<std::size_t>(budget, 30)})};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::vector<Case> RecipeSource::batch(std::uint64_t seed, std::size_t place,
                                      std::size_t medium) const {
  input::Random random(input::scramble(seed + 2) + place);
  // A large one costs as much as several batches of the others.
  constexpr std::size_t kCycle = 4;
  const std::size_t cycle = place / kCycle;
  const bool is_large = place % kCycle == kCycle - 1;
  const std::size_t count = is_large && !is_full_scale(kMediumValues) ? 1 : medium;
  const std::size_t first = count * (is_large ? cycle : place - cycle);
  std::vector<Case> cases;
  for (std::size_t number = first; number < first + count; ++number) {
    // Wrong answers mostly show at a medium size already, and costs only at the greatest.
    std::optional<input::Recipe> recipe;
    if (is_large && number % 2 == 0) recipe = styled(number / 2, true, random);
    if (!is_large && number % 3 < 2) recipe = styled(number - number / 3, false, random);
    if (!recipe) recipe = any(random);
    if (auto test = draw(std::move(*recipe), is_large ? kAllValues : kMediumValues))
      cases.push_back(std::move(*test));
  }
  return cases;
}

}  // namespace judge::stress

#include "input/recipe.hpp"

#include <cmath>

namespace judge::input {
namespace {

struct VariableSize {
  const Node* node;
  std::size_t range;
};

std::vector<VariableSize> variable_sizes(const InputDescription& description) {
  std::vector<VariableSize> sizes;
  for_each_node(description.nodes, [&](const Node& node) {
    const auto add = [&](const Range& range) {
      if (!range.exact) sizes.push_back({&node, range.id});
    };
    std::ranges::for_each(node.sizes, add);
    if (node.kind == NodeKind::kString || (node.is_size && node.is_single())) add(node.range);
  });
  return sizes;
}

std::vector<const Node*> styled_nodes(const InputDescription& description) {
  std::vector<const Node*> nodes;
  for_each_node(description.nodes, [&](const Node& node) {
    if (node.kind == NodeKind::kGraph || styles()[0].fits(node)) nodes.push_back(&node);
  });
  return nodes;
}

double values_in(const InputDescription& description, const Sequence& nodes) {
  const auto most_of = [&](const Range& range) {
    return static_cast<double>(std::max<Wide>(description.hulls[range.id].most, 1));
  };
  double sum = 0;
  for (const Node& node : nodes) {
    if (node.kind == NodeKind::kLineEnd) continue;
    double each = node.kind == NodeKind::kString ? most_of(node.range) : 1;
    each += values_in(description, node.body);
    double count = 1;
    for (const Range& size : node.sizes) count *= most_of(size);
    // A total keeps many cases from each being the largest.
    sum += node.totals.empty() ? count * each : std::max(count, each);
  }
  return sum;
}

StyleSeeds seeds_from(Random& random) {
  StyleSeeds seeds{};
  for (std::uint64_t& seed : seeds) seed = random.bits();
  return seeds;
}

void add_style(const InputDescription& description, const Styling& styling, Recipe& recipe,
               bool is_only_where_named) {
  for (const Node* node : styled_nodes(description)) {
    if (is_only_where_named ? node->style != styling.style->name : !styling.style->fits(*node))
      continue;
    Styling& own = recipe.values[node->slot] = styling;
    if (styling.style == styles().data()) {
      Random random(styling.seeds[0] + node->slot);
      own.seeds = seeds_from(random);
    }
  }
  bool is_first = true;
  for (const auto& [node, range] : variable_sizes(description)) {
    if (!node->counts_cases && !std::exchange(is_first, false))
      recipe.sizes[range] = styling.style->later_sizes;
  }
}

Styling random_styling(const Node& node, Random& random) {
  std::vector<const Style*> fitting;
  for (const Style& style : styles()) {
    if (style.fits(node)) fitting.push_back(&style);
  }
  const Style* style = fitting[random.one_in(3) ? random.below(fitting.size()) : 0];
  if (node.kind == NodeKind::kGraph) style = random.one_of(fitting);
  const auto variant = static_cast<unsigned>(random.below(4 * style->variants));
  return {style, variant, seeds_from(random)};
}

SizeRule random_size_rule(Random& random) {
  if (random.one_in(3)) return random.one_in(2) ? SizeRule::kGreatest : SizeRule::kHalf;
  return static_cast<SizeRule>(random.below(static_cast<int>(SizeRule::kConstant) + 1));
}

}  // namespace

double most_values(const InputDescription& description) {
  return std::max(values_in(description, description.nodes), 2.0);
}

double scale_for(const InputDescription& description, std::size_t values) {
  return std::min(1.0, std::log(static_cast<double>(values)) / std::log(most_values(description)));
}

Recipe styled_recipe(const InputDescription& description, const Style& style, unsigned variant,
                     std::uint64_t seed) {
  Random random(seed);
  Recipe recipe{.seed = random.bits()};
  add_style(description, {&style, variant, seeds_from(random)}, recipe, false);
  return recipe;
}

std::optional<Recipe> named_recipe(const InputDescription& description,
                                   const DrawOptions& options) {
  Random random(scramble(scramble(options.seed) + options.index) + options.attempt);
  Recipe recipe{.seed = random.bits()};
  const std::vector<const Node*> nodes = styled_nodes(description);
  for (const Style& style : styles()) {
    if (std::ranges::count(nodes, style.name, &Node::style) == 0) continue;
    // Each has its own seeds, so that a new style changes the data of no other.
    Random own(recipe.seed + std::ranges::find(nodes, style.name, &Node::style)[0]->slot);
    add_style(description, {&style, options.index, seeds_from(own)}, recipe, true);
  }
  return recipe.values.empty() ? std::nullopt : std::optional(recipe);
}

std::vector<Styling> stylings_for(const InputDescription& description) {
  const std::vector<const Node*> nodes = styled_nodes(description);
  std::vector<Styling> stylings;
  for (const Style& style : std::span(styles()).subspan(1)) {
    if (std::ranges::none_of(nodes, [&](const Node* node) { return style.fits(*node); })) continue;
    for (unsigned variant = 0; variant < style.variants; ++variant)
      stylings.push_back({&style, variant});
  }
  std::ranges::stable_sort(stylings, {}, &Styling::variant);
  return stylings;
}

Recipe random_recipe(const InputDescription& description, Random& random) {
  Recipe recipe{.seed = random.bits()};
  for (const auto& [node, range] : variable_sizes(description)) {
    if (random.one_in(3)) recipe.sizes[range] = random_size_rule(random);
  }
  for (const Node* node : styled_nodes(description)) {
    if (!random.one_in(6)) recipe.values[node->slot] = random_styling(*node, random);
  }
  return recipe;
}

void vary_recipe(const InputDescription& description, Recipe& recipe, Random& random) {
  const std::vector<VariableSize> sizes = variable_sizes(description);
  const std::vector<const Node*> nodes = styled_nodes(description);
  if (!sizes.empty() && (nodes.empty() || random.one_in(5))) {
    const std::size_t range = random.one_of(sizes).range;
    recipe.sizes[range] = random_size_rule(random);
    return;
  }
  if (nodes.empty()) return;
  const Node& node = *random.one_of(nodes);
  const auto other = recipe.values.find(random.one_of(nodes)->slot);
  Styling& styling = recipe.values[node.slot];
  const std::uint64_t way = random.below(6);
  if (styling.style == nullptr || way < 2) {
    styling = random_styling(node, random);
  } else if (way == 2 && other != recipe.values.end() && other->second.style->fits(node)) {
    styling = other->second;
  } else {
    styling.variant = static_cast<unsigned>(random.below(4 * styling.style->variants));
    const std::size_t part = random.below(styling.seeds.size());
    styling.seeds.at(part) = random.bits();
  }
}

}  // namespace judge::input

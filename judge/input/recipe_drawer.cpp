#include "input/recipe_drawer.hpp"

#include <cmath>
#include <numeric>

#include "input/arithmetic.hpp"

namespace judge::input {
namespace {

constexpr double kNeverScaled = 20;  // where sizes are this small, each step counts
constexpr Int kFewTexts = 6;
constexpr Int kLargestScaledBound = 2'000'000;  // a lesser one is likely the size of an array

IntRange as_limits(const Interval& hull) {
  const Int least = clamp_to(hull.least, kLeastInt, kMostInt);
  return {least, clamp_to(hull.most, least, kMostInt)};
}

IntRange weights_of(std::span<const Node> nodes, const std::vector<Interval>& hulls) {
  const bool has_weight = !nodes.empty() && nodes[0].is_number() && nodes[0].is_single();
  return has_weight ? as_limits(hulls[nodes[0].range.id]) : IntRange{1, 1};
}

/// Moves equal numbers apart, and keeps their order.
void spread(std::vector<Int>& numbers, const IntRange& limits) {
  std::vector<std::size_t> order(numbers.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t place) { return numbers[place]; });
  Wide least = limits.least;
  Wide most = Wide{limits.most} - numbers.size() + 1;
  for (const std::size_t place : order) {
    numbers[place] = static_cast<Int>(std::max(least, std::min<Wide>(numbers[place], most++)));
    least = Wide{numbers[place]} + 1;
  }
}

}  // namespace

RecipeDrawer::RecipeDrawer(const InputDescription& description, const Recipe& recipe)
    : description_(description), recipe_(recipe), random_(recipe.seed) {
  for_each_node(description.nodes, [&](const Node& node) {
    const Styling* styling =
        node.kind == NodeKind::kString && !node.is_grid ? styling_of(node) : nullptr;
    const Int needed = styling != nullptr && recipe.scale < 1 ? styling->style->text_length : 0;
    if (needed > 0 &&
        scaled(node.range) < std::min<Wide>(needed, description.hulls[node.range.id].most))
      text_length_ = std::max(text_length_, needed);
  });
}

Wide RecipeDrawer::scaled(const Range& range) const {
  const auto greatest = static_cast<double>(description_.hulls[range.id].most);
  return static_cast<Wide>(std::max(std::pow(greatest, recipe_.scale), kNeverScaled));
}

const Styling* RecipeDrawer::styling_of(const Node& node) const {
  const auto found = recipe_.values.find(node.slot);
  return found == recipe_.values.end() ? nullptr : &found->second;
}

Int RecipeDrawer::size(const Node& node, const Range& range, IntRange limits) {
  if (recipe_.scale < 1 &&
      (node.is_length || description_.hulls[range.id].most < kLargestScaledBound)) {
    const bool is_of_text =
        node.kind == NodeKind::kString ? &range == &node.range : node.measures_text;
    const Wide cap = text_length_ == 0 ? scaled(range) : is_of_text ? text_length_ : kFewTexts;
    limits.most = clamp_to(cap, limits.least, limits.most);
  }
  const auto found = recipe_.sizes.find(range.id);
  const SizeRule usual = node.counts_cases ? SizeRule::kLeast : SizeRule::kGreatest;
  Wide size = limits.most;
  switch (found == recipe_.sizes.end() ? usual : found->second) {
    case SizeRule::kGreatest:
      break;
    case SizeRule::kLeast:
      size = limits.least;
      break;
    case SizeRule::kHalf:
      size /= 2;
      break;
    case SizeRule::kTwiceEarlier:
      if (earlier_size_ > 0) size = 2 * Wide{earlier_size_};
      break;
    case SizeRule::kRoot:
      size = integer_root(limits.most, 2);
      break;
    case SizeRule::kPowerOfTwo:
      size =
          Wide{std::bit_floor(static_cast<std::uint64_t>(limits.most))} + random_.within({-1, 1});
      break;
    case SizeRule::kNearGreatest:
      size -= random_.within({1, 2});
      break;
    case SizeRule::kRandom:
      size = random_.within(limits);
      break;
    case SizeRule::kConstant:
      if (!recipe_.dictionary.numbers.empty()) size = random_.one_of(recipe_.dictionary.numbers);
      size += random_.within({-1, 2});
  }
  const Int chosen = clamp_to(size, limits.least, limits.most);
  if (!node.counts_cases) earlier_size_ = chosen;
  return chosen;
}

std::vector<Int> RecipeDrawer::styled_row(const Node& node, const IntRange& limits,
                                          std::size_t count, std::size_t width) {
  const Styling* styling = styling_of(node);
  if (styling == nullptr || styling->style->row == nullptr || count == 0) return {};
  Family& family = families_[styling->seeds];
  Random random(styling->seeds[0] ^ scramble(styling->seeds[1] + family.rows));
  const bool is_text = node.kind == NodeKind::kString;
  const bool is_place =
      node.is_number() && node.is_single() && !node.range.most[0].expression.is_constant();
  const std::u32string alphabet = uncounted_symbols(node);
  std::vector<Int> numbers = styling->style->row({.random = random,
                                                  .seeds = styling->seeds,
                                                  .variant = styling->variant,
                                                  .limits = limits,
                                                  .count = count,
                                                  .width = width,
                                                  .ordinal = family.rows,

                                                  .is_distinct = node.distinct || node.is_key,
                                                  .is_place = is_place,
                                                  .alphabet = alphabet,
                                                  .dictionary = recipe_.dictionary,
                                                  .earlier_row = earlier_rows_.at(is_text ? 1 : 0),
                                                  .earlier_number = earlier_number_,
                                                  .shared = family.shared});
  if (numbers.size() != count) return {};
  ++family.rows;
  has_styled_ = true;
  for (Int& number : numbers) number = std::clamp(number, limits.least, limits.most);
  return numbers;
}

std::vector<Int> RecipeDrawer::row(const Node& node, const IntRange& limits, std::size_t count,
                                   std::size_t width) {
  std::vector<Int> numbers = styled_row(node, limits, count, width);
  const bool is_text = node.kind == NodeKind::kString;
  if (node.distinct && !is_text) spread(numbers, limits);
  if (!numbers.empty()) earlier_rows_.at(is_text ? 1 : 0) = numbers;
  return numbers;
}

std::vector<WeightedEdge> RecipeDrawer::graph(const Node& node, Int vertices, std::size_t count,
                                              const std::vector<Interval>& hulls) {
  begin_rounds(node.body, count, hulls);
  const Styling* styling = styling_of(node);
  if (styling == nullptr || vertices < 2) return {};
  Random random(styling->seeds[0]);
  const auto edges = static_cast<Int>(count);
  vertices = std::min(vertices, 2 * edges + 2);
  const IntRange weights = weights_of(node.body, hulls);
  const StyledGraph proposed = styling->style->graph(
      {random, styling->variant, vertices, edges, node.graph.directed, weights});
  std::vector<WeightedEdge> fitted =
      fit_edges(node.graph, vertices, count, weights.most, proposed.edges);
  if (fitted.size() != count) return {};
  has_styled_ = true;
  if (proposed.is_shuffled) random.shuffle(fitted);
  if (!node.body.empty() && node.body[0].is_number()) {
    Column& column = columns_[node.body[0].slot] = {};
    for (const WeightedEdge& edge : fitted) column.numbers.push_back(edge.weight);
  }
  return fitted;
}

/// Edges that are not described as a graph, such as the operands of "union u v".
void RecipeDrawer::draw_pairs(std::span<const Node> nodes, std::size_t count,
                              const std::vector<Interval>& hulls) {
  const Styling& styling = *styling_of(nodes[0]);
  const IntRange ends = as_limits(hulls[nodes[0].range.id]);
  const auto edges = static_cast<Int>(count);
  const Int vertices = clamp_to(ends.width(), 0, 2 * edges + 2);
  if (vertices < 2) return;
  Random random(styling.seeds[0]);
  const IntRange weights = weights_of(nodes.subspan(2), hulls);
  StyledGraph graph =
      styling.style->graph({random, styling.variant, vertices, edges, false, weights});
  graph.edges.resize(count, {0, vertices - 1, weights.most});
  has_styled_ = true;
  if (graph.is_shuffled) random.shuffle(graph.edges);
  const bool has_weight = weights.width() > 1;
  for (const Node& node : nodes.first(has_weight ? 3 : 2)) columns_[node.slot] = {};
  for (const WeightedEdge& edge : graph.edges) {
    columns_[nodes[0].slot].numbers.push_back(ends.least + edge.from);
    columns_[nodes[1].slot].numbers.push_back(ends.least + edge.to);
    if (has_weight) columns_[nodes[2].slot].numbers.push_back(edge.weight);
  }
}

void RecipeDrawer::begin_rounds(const Sequence& body, std::size_t count,
                                const std::vector<Interval>& hulls) {
  for (const Node& node : body) {
    if (!node.is_single() || node.kind == NodeKind::kString) continue;
    const bool is_choice = node.kind == NodeKind::kChoice;
    columns_[node.slot] = {styled_row(
        node, is_choice ? indices_of(node.options) : as_limits(hulls[node.range.id]), count, 0)};
    for (const Option& option : node.options) begin_rounds(option.then, count, hulls);
  }
  for (std::span<const Node> rest = body; !rest.empty(); rest = rest.subspan(1)) {
    const Styling* styling = rest[0].starts_edge ? styling_of(rest[0]) : nullptr;
    if (styling != nullptr && styling->style->graph != nullptr)
      return draw_pairs(rest, count, hulls);
  }
}

std::optional<Int> RecipeDrawer::single(const Node& node, const IntRange& limits, bool is_lone) {
  Column& column = columns_[node.slot];
  if (is_lone) column = {styled_row(node, limits, 1, 0)};
  if (column.numbers.empty()) return std::nullopt;
  const Int number = column.numbers[column.next++ % column.numbers.size()];
  return earlier_number_ = std::clamp(number, limits.least, limits.most);
}

}  // namespace judge::input

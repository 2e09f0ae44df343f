#include "input/drawer.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/units.hpp"
#include "input/binary_tree.hpp"
#include "input/polygon.hpp"

namespace judge::input {
namespace {

constexpr unsigned kRetriesAtCorner = 12;
constexpr unsigned kMostRetries = 200;
constexpr std::uint64_t kMostEffort = 20'000'000;
constexpr int kMostSearchSteps = 2000;

// The places in a series that have their sizes set aside.
constexpr unsigned kGreatestSizes = 0;
constexpr unsigned kLeastSizes = 1;
constexpr unsigned kOneLargeCase = 2;
constexpr unsigned kLastLargeIndex = 5;
constexpr unsigned kLopsided = 6;  // such as one long row

[[noreturn]] void refuse_size(const Node& node) {
  throw InputError(
      fmt::format("{}: {} makes a random input larger than {}; narrow the sizes, or bound their "
                  "sum with \"total\"",
                  node.place, node.name, format_size(kLargestInput)));
}

std::uint64_t seed_for(const DrawOptions& options, unsigned retry) {
  std::uint64_t seed = options.seed;
  for (const unsigned part : {options.index, options.attempt, retry})
    seed = scramble(seed) + part + 1;
  return seed;
}

}  // namespace

Drawer::Drawer(const InputDescription& description, const DrawOptions& options, unsigned retry)
    : description_(description),
      options_(options),
      random_(seed_for(options, retry)),
      keeps_corner_(retry < kRetriesAtCorner),
      printer_(description),
      lookahead_(description),
      slots_(description.slot_count),
      picker_states_(description.slot_count) {
  if (options.recipe != nullptr) {
    recipe_.emplace(description, *options.recipe);
    return;
  }
  if (options.attempt == 0 && retry == 0 && options.index < kPatterns)
    scheduled_ = static_cast<Pattern>(options.index);
  if (options.size_budget && !random_.one_in(4)) {
    value_cap_ = random_.one_of(std::array<Int, 8>{1, 2, 3, 5, 10, 20, 100, 1000});
  }
}

std::string Drawer::draw() {
  draw_sequence(description_.nodes, Round());
  if (recipe_ && !recipe_->is_followed())
    throw DeadEnd{description_.nodes.data(), "its style does not apply"};
  std::string text = printer_.finish();
  if (text.size() > kLargestInput) refuse_size(description_.nodes[0]);
  return text;
}

void Drawer::draw_sequence(const Sequence& nodes, const Round& round) {
  for (Rest rest = nodes; !rest.empty(); rest = rest.subspan(1))
    printer_.place(rest[0], [&] { draw_node(rest, round); });
}

void Drawer::draw_node(Rest rest, const Round& round) {
  const Node& node = rest[0];
  if (node.kind == NodeKind::kLineEnd) return printer_.end_line();
  std::array<std::size_t, 2> sizes{1, 1};
  for (std::size_t axis = 0; axis < node.sizes.size(); ++axis) {
    sizes.at(axis) = draw_size(node.sizes[axis], rest, round);
  }
  if (node.tree_shape)
    sizes[0] =
        nodes_for(*node.tree_shape, static_cast<Int>(sizes[0]), limits_of(node.sizes[0], slots_));
  has_size_ |= !node.is_single();
  check_room(node, 2 * multiply(sizes[0], std::max<std::size_t>(sizes[1], 1)));
  if (node.polygon) {
    draw_corners(node, sizes[0]);
  } else if (node.kind == NodeKind::kRepeat) {
    draw_repeat(node, sizes[0]);
  } else if (node.kind == NodeKind::kGraph) {
    draw_graph(node, sizes[0]);
  } else if (node.kind == NodeKind::kString) {
    draw_strings(rest, sizes[0], sizes[1], round);
  } else if (!node.is_single()) {
    draw_numbers(node, sizes[0], sizes[1], round);
  } else if (node.kind == NodeKind::kChoice) {
    draw_option(rest, round);
  } else {
    draw_number(rest, round);
  }
  if (!node.is_single()) set_slot(node.slot, static_cast<Int>(sizes[0]));
  for (const Range& size : node.sizes) lookahead_.pins[size.id] = {};
  lookahead_.pins[node.range.id] = {};
}

void Drawer::set_slot(std::size_t slot, Int number) {
  slots_[slot] = number;
  lookahead_.slots[slot] = {number, number};
}

void Drawer::check_room(const Node& node, Wide bytes) {
  if (bytes + printer_.mark().size > kLargestInput) refuse_size(node);
  effort_ += static_cast<std::uint64_t>(bytes / 2);
}

bool Drawer::is_possible(const Range& range, const IntRange& part, Rest rest, const Round& round) {
  lookahead_.pins[range.id] = {part.least, part.most};
  if (!lookahead_.allows(rest)) return false;
  for (std::size_t i = 0; i < round.allowances.size(); ++i) {
    const Interval term = estimate(round.owner->totals[i].term.expression, lookahead_.slots);
    if (term.least <= round.allowances[i].most && term.most >= round.allowances[i].least) continue;
    lookahead_.failed_node = round.owner;
    lookahead_.reason = "its rounds cannot keep to the total";
    return false;
  }
  return true;
}

std::optional<Int> Drawer::find_possible(const Range& range, const IntRange& part, Rest rest,
                                         const Round& round, bool wants_greatest) {
  // The end itself, or its neighbour, is the usual answer.
  const Int end = wants_greatest ? part.most : part.least;
  if (search_steps_ < 2) {
    ++search_steps_;
    if (is_possible(range, {end, end}, rest, round)) return end;
    if (part.width() == 1) return std::nullopt;
    return find_possible(
        range, wants_greatest ? IntRange{part.least, end - 1} : IntRange{end + 1, part.most}, rest,
        round, wants_greatest);
  }
  ++effort_;
  if (++search_steps_ > kMostSearchSteps || !is_possible(range, part, rest, round))
    return std::nullopt;
  if (part.width() == 1) return end;
  const auto middle = static_cast<Int>(part.least + part.width() / 2);
  std::array halves{IntRange{part.least, middle - 1}, IntRange{middle, part.most}};
  if (wants_greatest) std::swap(halves[0], halves[1]);
  const auto found = find_possible(range, halves[0], rest, round, wants_greatest);
  return found ? found : find_possible(range, halves[1], rest, round, wants_greatest);
}

Int Drawer::draw_size(const Range& range, Rest rest, const Round& round) {
  IntRange limits = limits_of(range, slots_);
  limits.least = std::max<Int>(limits.least, 0);
  if (limits.width() == 1) return limits.least;
  return choose(range, limits, rest, round,
                [&](const IntRange& part) { return pick_size(rest[0], range, part, round); });
}

Int Drawer::pick_size(const Node& node, const Range& range, IntRange limits, const Round& round) {
  if (options_.size_budget && (!recipe_ || node.is_length)) {
    limits.most =
        static_cast<Int>(std::clamp<Wide>(*options_.size_budget, limits.least, limits.most));
  }
  if (keeps_corner_ && !round.is_retried) {
    if (recipe_) return recipe_->size(node, range, limits);
    const unsigned index = options_.index;
    if (index == kLeastSizes || (index == kOneLargeCase && node.counts_cases)) return limits.least;
    if (index == kGreatestSizes || index == kOneLargeCase) return limits.most;
    if (index == kLopsided && description_.first_of_sizes) {
      return node.counts_cases || node.slot == description_.first_of_sizes ? limits.least
                                                                           : limits.most;
    }
    if (index <= kLastLargeIndex && !has_size_ && !node.counts_cases) return limits.most;
  }
  const std::uint64_t way = random_.below(8);
  if (node.counts_cases || way < (options_.size_budget ? 1 : 3)) {
    return static_cast<Int>(Wide{limits.least} + random_.skewed_below(limits.width()));
  }
  if (way < 6) return random_.within(limits);
  // Under a budget the greatest is only the cap, which is no corner worth two eighths.
  const Wide near = options_.size_budget ? limits.width() : limits.width() / 16 + 1;
  return static_cast<Int>(Wide{limits.most} - random_.skewed_below(near));
}

/// Leaves the later rounds what they need at least, and no more than they can take.
void Drawer::share_totals(Round& round, const std::vector<Wide>& sums,
                          const std::vector<Interval>& terms, bool is_even) {
  const Wide later = round.count - round.place - 1;
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const IntRange limits = limits_of(round.owner->totals[i].range, slots_);
    Interval& allowance = round.allowances[i];
    allowance = {limits.least - sums[i] - multiply(later, terms[i].most),
                 limits.most - sums[i] - multiply(later, terms[i].least)};
    if (!is_even) continue;
    const Wide share = (limits.most - sums[i] + later) / (later + 1);
    allowance.most = std::min(allowance.most, std::max({share, allowance.least, terms[i].least}));
  }
}

void Drawer::draw_round(const Node& node, Round& round, SeenSet& seen) {
  const Printer::Mark start = printer_.mark();
  std::vector<Int> key;
  for (std::uint64_t tries = 0; tries < 100 + 50 * round.count; ++tries) {
    round.is_retried = tries > 0;
    printer_.rewind(start);
    if (node.is_tuple) printer_.open();
    draw_sequence(node.body, round);
    if (node.is_tuple) printer_.close();
    key.clear();
    for (const std::size_t slot : node.key_slots) key.push_back(slots_[slot]);
    if (key.empty() || seen.insert(key)) return;
    if (effort_ > kMostEffort + start.size) break;
  }
  throw DeadEnd{&node, "it has too few different rounds to be distinct"};
}

void Drawer::draw_repeat(const Node& node, std::uint64_t count) {
  Round round{&node, 0, count, std::vector<Interval>(node.totals.size())};
  std::vector<Wide> sums(node.totals.size());
  std::vector<Interval> terms;
  bool is_even = false;
  if (!node.totals.empty()) {
    (void)lookahead_.allows({&node, 1});
    for (const Total& total : node.totals)
      terms.push_back(estimate(total.term.expression, lookahead_.slots));
    is_even = recipe_ || options_.index == kGreatestSizes ||
              (options_.index != kOneLargeCase && !random_.one_in(3));
  }
  if (recipe_) {
    (void)lookahead_.allows({&node, 1});
    recipe_->begin_rounds(node.body, count, lookahead_.hulls);
  }
  SeenSet seen;
  printer_.begin_repeat(node);
  for (; round.place < count; ++round.place) {
    set_slot(node.index_slot(), static_cast<Int>(round.place + 1));
    share_totals(round, sums, terms, is_even);
    draw_round(node, round, seen);
    for (std::size_t i = 0; i < sums.size(); ++i)
      sums[i] += evaluate(node.totals[i].term.expression, slots_);
  }
  printer_.end_repeat(node);
}

void Drawer::draw_corners(const Node& node, std::uint64_t count) {
  const std::array box{within_budget(node.body[0], limits_for(node.body[0]), count * count),
                       within_budget(node.body[1], limits_for(node.body[1]), count * count)};
  const std::vector<Point> corners = draw_polygon(random_, node.polygon.value(), box, count);
  if (corners.size() < count) throw DeadEnd{&node, "its range has no room for so many corners"};
  printer_.begin_repeat(node);
  for (const Point& corner : corners) {
    if (node.is_tuple) printer_.open();
    for (const std::size_t axis : {0, 1})
      printer_.number(node.body[axis], corner.at(axis), node.body[axis].decimals);
    if (node.is_tuple) printer_.close();
    if (node.is_block) printer_.end_line();
  }
  printer_.end_repeat(node);
}

Shape Drawer::pick_shape(const Node& node) {
  Shape shape = node.graph.shape;
  if (shape == Shape::kAny) {
    constexpr auto kShapes = static_cast<unsigned>(Shape::kDeep);
    const bool is_scheduled =
        scheduled_ && options_.index <= kShapes && picker_states_[node.slot].uses++ == 0;
    shape = static_cast<Shape>(is_scheduled ? std::max(options_.index, 1U)
                                            : 1 + random_.below(kShapes));
    if (!is_scheduled && random_.one_in(3)) shape = Shape::kRandom;
  }
  return shape;
}

void Drawer::draw_graph(const Node& node, std::uint64_t count) {
  const GraphRules& rules = node.graph;
  const auto vertices =
      static_cast<Int>(std::clamp<Wide>(evaluate(rules.vertices, slots_), 0, kMostInt));
  check_room(node, Wide{count} * 4);
  if (count > most_edges(rules, vertices))
    throw DeadEnd{&node, "it has too many edges for its vertices"};
  if (rules.connected && Wide{count} < vertices - 1)
    throw DeadEnd{&node, "it has too few edges to be connected"};
  std::vector<Edge> edges;
  if (recipe_) {
    (void)lookahead_.allows(node.body);
    for (const WeightedEdge& edge : recipe_->graph(node, vertices, count, lookahead_.hulls))
      edges.push_back({edge.from, edge.to});
  }
  if (edges.empty()) edges = draw_edges(random_, rules, pick_shape(node), vertices, count);
  Round round{&node, 0, count};
  printer_.open();
  for (const Edge& edge : edges) {
    printer_.open();
    for (const Int end : edge) printer_.integer(end + rules.base);
    draw_sequence(node.body, round);
    printer_.close();
    printer_.end_line();
    ++round.place;
  }
  printer_.close();
}

std::string draw_input(const Description& description, const DrawOptions& given) {
  const unsigned most_retries = given.recipe != nullptr ? 1 : kMostRetries;
  DrawOptions options = given;
  const std::optional<Recipe> named = named_recipe(*description, given);
  if (named && given.recipe == nullptr) options.recipe = &*named;
  std::string cause;
  std::string place = description->nodes.empty() ? "input" : description->nodes[0].place;
  std::uint64_t effort = 0;
  for (unsigned retry = 0; retry < most_retries && effort < 2 * kMostEffort; ++retry) {
    // Large draws get fewer tries at their corner.
    if (effort > kMostEffort) retry = std::max(retry, kRetriesAtCorner);
    Drawer drawer(*description, options, retry);
    try {
      std::string text = drawer.draw();
      // A few rules are left to chance, such as that no round looks like the closing line.
      const auto fault = find_input_fault(description, text);
      if (!fault) return text;
      cause = fault->message;
    } catch (const DeadEnd& end) {
      cause = fmt::format("for {}, {}", end.node->name, end.reason);
      place = end.node->place;
    } catch (const UndefinedBound& error) {
      cause = error.what();
    }
    effort += std::min(drawer.effort(), kMostEffort / 2);
  }
  throw InputError(fmt::format(
      "{}: cannot draw a random input: {}; loosen the bounds or use a generator", place, cause));
}

}  // namespace judge::input

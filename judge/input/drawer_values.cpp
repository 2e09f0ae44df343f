#include <numeric>

#include "input/arithmetic.hpp"
#include "input/binary_tree.hpp"
#include "input/drawer.hpp"

namespace judge::input {
namespace {

/// At most the bytes that a number and its separator take, to refuse an input before it is built.
int least_bytes(Int number) {
  const auto bits = static_cast<std::uint64_t>(number < 0 ? ~number : number);
  return 1 + static_cast<int>(std::bit_width(bits)) * 3 / 10;
}

/// Lowers numbers to a sum of `total`, about in proportion. They keep their order, and stay at
/// least `least`, and distinct if they were.
void lower_to_total(std::vector<Wide>& numbers, Wide least, Wide total, bool is_distinct) {
  std::vector<std::size_t> order(numbers.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t place) { return numbers[place]; });
  std::vector<Wide> lowered(numbers.size());
  Wide excess = 0;
  for (const std::size_t place : order) {
    total -= lowered[place] = is_distinct ? least++ : least;
    excess += numbers[place] - lowered[place];
  }
  const Wide divisor = total > 0 ? excess / total + 1 : kHuge;
  for (std::size_t place = 0; place < numbers.size(); ++place) {
    const Wide kept = (numbers[place] - lowered[place]) / divisor;
    lowered[place] += kept;
    total -= kept;
  }
  for (std::size_t rank = order.size(); rank-- > 0 && total > 0;) {
    const Wide restored = std::min(total, numbers[order[rank]] - lowered[order[rank]]);
    lowered[order[rank]] += restored;
    total -= restored;
  }
  numbers = std::move(lowered);
}

}  // namespace

IntRange Drawer::limits_for(const Node& node) const {
  if (node.kind == NodeKind::kChoice) return indices_of(node.options);
  const IntRange limits = limits_of(node.range, slots_);
  if (limits.least > limits.most) throw DeadEnd{&node, "its range is empty"};
  return limits;
}

/// Keeps a small input's numbers near zero, with room for `room` different ones.
IntRange Drawer::within_budget(const Node& node, const IntRange& limits, std::size_t room) const {
  // A range as small as the sizes is likely one of places, all of which matter.
  if (!value_cap_ || limits.width() <= Wide{*options_.size_budget} + 1) return limits;
  const Wide cap = std::max<Wide>(*value_cap_ * power_of_ten(node.decimals), room);
  const Wide centre = std::clamp<Int>(0, limits.least, limits.most);
  return {static_cast<Int>(std::max<Wide>(limits.least, centre - cap)),
          static_cast<Int>(std::min<Wide>(limits.most, centre + cap))};
}

/// Of many cases in one input, the first keeps to the schedule and the others vary.
Pattern Drawer::pattern_for(const IntRange& limits, const Round& round) {
  if (round.is_retried) return Pattern::kUniform;
  return scheduled_ && round.place == 0 ? *scheduled_ : any_pattern(random_, limits);
}

Int Drawer::avoid_excluded(const Node& node, const IntRange& limits, Int number) {
  number = nearest_multiple(node, limits, number, slots_);
  const auto is_excluded = [&](const Bound& bound) {
    return evaluate(bound.expression, slots_) == number;
  };
  const bool goes_down = number == limits.most;
  for (std::size_t tries = 0; tries <= node.excluded.size(); ++tries) {
    if (std::ranges::none_of(node.excluded, is_excluded)) return number;
    if (number == (goes_down ? limits.least : limits.most)) {
      number = goes_down ? limits.most : limits.least;
    } else {
      number += goes_down ? -1 : 1;
    }
  }
  throw DeadEnd{&node, "\"not\" excludes its whole range"};
}

/// For a value outside every repeat.
Int Drawer::pick_lone(const Node& node, const IntRange& limits) {
  if (!scheduled_) {
    const std::array patterns{Pattern::kUniform, Pattern::kUniform, Pattern::kMagnitudes,
                              Pattern::kEnds};
    return Picker(random_.one_of(patterns), random_).pick(random_, limits, 0, 1);
  }
  // The values take turns at their limits. For the only value, that would make duplicate tests.
  if (options_.index > 2 && description_.slot_count > 2) {
    const std::size_t turn = (options_.index + node.slot / 2) % 6;
    if (turn % 3 == 0) return turn == 0 ? limits.least : limits.most;
  }
  return random_.within(limits);
}

Int Drawer::pick_single(const Node& node, const IntRange& limits, const Round& round) {
  if (round.is_retried) return random_.within(limits);
  if (const auto styled =
          recipe_ ? recipe_->single(node, limits, round.owner == nullptr) : std::nullopt)
    return *styled;
  PickerState& state = picker_states_[node.slot];
  const bool is_first = round.place == 0 && state.uses == 0;
  if (is_first && scheduled_ == Pattern::kLeast) return limits.least;
  if (is_first && scheduled_ == Pattern::kGreatest) return limits.most;
  if (round.owner == nullptr) return pick_lone(node, limits);
  if (scheduled_ == Pattern::kUniform && round.count >= 4) {
    if (node.kind == NodeKind::kChoice && state.uses < node.options.size())
      return static_cast<Int>(state.uses);
    if (state.uses < 2) return state.uses == 0 ? limits.least : limits.most;
  }
  if (!state.picker) {
    // Queries that are all of one kind, or all start at the last place, test little.
    const bool steers_others = node.is_used || node.kind == NodeKind::kChoice;
    Pattern pattern = pattern_for(limits, {});
    if (steers_others && scheduled_)
      pattern = options_.index % 2 == 0 ? Pattern::kUniform : any_pattern(random_, limits);
    state.picker.emplace(pattern, random_);
  }
  return state.picker->pick(random_, limits, round.place, round.count);
}

void Drawer::draw_number(Rest rest, const Round& round) {
  const Node& node = rest[0];
  const auto pick = [&](const IntRange& limits) {
    const std::size_t room = node.is_key ? round.count : 0;
    return avoid_excluded(node, limits,
                          node.is_size
                              ? pick_size(node, node.range, limits, round)
                              : pick_single(node, within_budget(node, limits, room), round));
  };
  const IntRange limits = limits_for(node);
  const Int number = node.is_used ? choose(node.range, limits, rest, round, pick) : pick(limits);
  has_size_ |= node.is_size;
  ++picker_states_[node.slot].uses;
  set_slot(node.slot, number);
  printer_.number(node, number, node.decimals);
}

void Drawer::draw_option(Rest rest, const Round& round) {
  const Node& node = rest[0];
  std::size_t index = pick_single(node, limits_for(node), round);
  lookahead_.failed_node = &node;
  lookahead_.reason = "no method can be called on an empty object";
  const auto is_possible = [&](const Option& option) {
    return (items_ > 0 || !option.needs_item) && lookahead_.allows(option.then);
  };
  for (std::size_t tries = 1; !is_possible(node.options[index]); ++tries) {
    if (tries == node.options.size()) throw DeadEnd{lookahead_.failed_node, lookahead_.reason};
    index = (index + 1) % node.options.size();
  }
  ++picker_states_[node.slot].uses;
  items_ += node.options[index].growth;
  set_slot(node.slot, static_cast<Int>(index));
  printer_.number(node, static_cast<Int>(index), 0);
  draw_sequence(node.options[index].then,
                {round.owner, round.place, round.count, {}, round.is_retried});
}

std::vector<Int> Drawer::pick_distinct_numbers(const Node& node, Pattern pattern, IntRange limits,
                                               std::size_t count) {
  // Multiples are drawn as their places among those in the whole range.
  const Wide step = node.modulus ? evaluate(node.modulus->expression, slots_) : 1;
  Int first = 0;
  if (node.modulus) {
    const IntRange whole = limits_for(node);
    first = nearest_multiple(node, whole, limits.least, slots_);
    if (Wide{whole.most} - first < step * count)
      first = nearest_multiple(node, whole, whole.least, slots_);
    const Wide last = std::min<Wide>(whole.most, std::max<Wide>(limits.most, first + step * count));
    limits = {0, clamp_to((last - first) / step, 0, kMostInt)};
  }
  if (limits.width() < count)
    throw DeadEnd{&node, "it has too few different values to be distinct"};
  // Spare numbers stand in for those that are excluded everywhere.
  const Wide with_spares = std::min<Wide>(count + node.excluded.size(), limits.width());
  std::vector<Int> numbers =
      pick_distinct(random_, pattern, limits, static_cast<std::size_t>(with_spares));
  for (Int& number : numbers) number = static_cast<Int>(first + step * number);
  for (const Bound& bound : node.excluded) {
    if (!node.has_index) std::erase(numbers, evaluate(bound.expression, slots_));
  }
  numbers.resize(count);
  return numbers;
}

std::vector<Int> Drawer::styled_numbers(const Node& node, std::size_t count, std::size_t width) {
  if (!recipe_ || (node.distinct && (node.modulus || !node.excluded.empty()))) return {};
  const auto limits_at = [&](std::size_t place) {
    set_slot(node.index_slot(), static_cast<Int>(place + 1));
    return limits_for(node);
  };
  IntRange limits = limits_at(0);
  const IntRange last = limits_at(count - 1);
  if (node.distinct && limits.width() < count) return {};
  std::vector<Int> numbers = recipe_->row(
      node, {std::min(limits.least, last.least), std::max(limits.most, last.most)}, count, width);
  for (std::size_t place = 0; place < numbers.size(); ++place) {
    if (node.has_index) limits = limits_at(place);
    numbers[place] =
        avoid_excluded(node, limits, std::clamp(numbers[place], limits.least, limits.most));
  }
  return numbers;
}

/// Its own total, and its share of that of its repeat.
void Drawer::keep_total(const Node& node, const IntRange& limits, const Round& round,
                        std::vector<Int>& numbers) const {
  Interval allowed;
  for (const Total& total : node.totals) {
    const IntRange own = limits_of(total.range, slots_);
    allowed = {own.least, own.most};
  }
  for (std::size_t i = 0; i < round.allowances.size(); ++i) {
    const Expression& term = round.owner->totals[i].term.expression;
    if (term.op != Expression::Op::kSum || term.slot != node.slot) continue;
    allowed = {std::max(allowed.least, round.allowances[i].least),
               std::min(allowed.most, round.allowances[i].most)};
  }
  const Wide sum = std::accumulate(numbers.begin(), numbers.end(), Wide{0});
  if (sum >= allowed.least && sum <= allowed.most) return;
  // Raising numbers is lowering their negatives.
  const Wide sign = sum > allowed.most ? 1 : -1;
  std::vector<Wide> changed;
  changed.reserve(numbers.size());
  for (const Int number : numbers) changed.push_back(sign * number);
  lower_to_total(changed, sign * (sign > 0 ? limits.least : limits.most),
                 sign * (sign > 0 ? allowed.most : allowed.least),
                 node.distinct && node.is_number());
  for (std::size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = nearest_multiple(node, limits, static_cast<Int>(sign * changed[i]), slots_);
}

void Drawer::set_row(const Node& node, const std::vector<Int>& numbers) {
  RowValues& row = slots_.rows[node.slot] = {};
  for (const Int number : numbers) row.add(number);
  lookahead_.slots.elements[node.slot] = numbers.empty() ? Interval() : row.span;
  lookahead_.slots.sums[node.slot] = {row.sum, row.sum};
}

std::vector<Int> Drawer::pick_numbers(const Node& node, std::size_t count, const Round& round) {
  const std::size_t room = node.distinct ? count + node.excluded.size() : 0;
  const auto limits_at = [&](std::size_t place) {
    set_slot(node.index_slot(), static_cast<Int>(place + 1));
    return node.is_number() ? within_budget(node, limits_for(node), room) : limits_for(node);
  };
  IntRange limits = limits_at(0);
  Picker picker(pattern_for(limits, round), random_);
  std::vector<Int> numbers;
  Bytes bytes = node.distinct ? count * least_bytes(static_cast<Int>(count / 2)) : 0;
  if (bytes > kLargestInput) check_room(node, bytes);
  if (node.distinct) numbers = pick_distinct_numbers(node, picker.pattern(), limits, count);
  for (std::size_t place = numbers.size(); place < count; ++place) {
    if (node.has_index) limits = limits_at(place);
    numbers.push_back(avoid_excluded(node, limits, picker.pick(random_, limits, place, count)));
    bytes += least_bytes(numbers.back());
    if (bytes > kLargestInput) check_room(node, bytes);
  }
  if (scheduled_ == Pattern::kUniform && !node.has_index && node.excluded.empty() && !node.modulus)
    plant_limits(random_, limits, numbers);
  return numbers;
}

void Drawer::draw_numbers(const Node& node, std::size_t rows, std::size_t columns,
                          const Round& round) {
  std::vector<Int> numbers;
  if (rows * columns > 0) {
    numbers = styled_numbers(node, rows * columns, node.sizes.size() == 2 ? columns : 0);
    if (numbers.empty()) numbers = pick_numbers(node, rows * columns, round);
    if (node.keeps_row) keep_total(node, limits_for(node), round, numbers);
  }
  put_in_order(node.order, numbers);
  if (node.keeps_row) set_row(node, numbers);
  if (node.tree_shape) {
    TreeShape shape = *node.tree_shape;
    if (shape == TreeShape::kAny) {
      constexpr std::array kShapes{TreeShape::kRandom,   TreeShape::kRandom,   TreeShape::kPath,
                                   TreeShape::kComplete, TreeShape::kDeep,     TreeShape::kLeft,
                                   TreeShape::kRight,    TreeShape::kBalanced, TreeShape::kZigzag,
                                   TreeShape::kFull,     TreeShape::kRandom,   TreeShape::kRandom};
      shape = scheduled_ ? kShapes.at(options_.index % kShapes.size()) : random_.one_of(kShapes);
    }
    return printer_.binary_tree(numbers, draw_depths(random_, shape, rows));
  }
  printer_.cells(node, rows, columns, [&](std::size_t place) {
    printer_.number(node, numbers[place], node.decimals);
    check_room(node, 0);
  });
}

}  // namespace judge::input

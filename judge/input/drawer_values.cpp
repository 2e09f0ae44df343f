#include "input/drawer.hpp"

namespace judge::input {
namespace {

/// At most the bytes that a number and its separator take, to refuse an input before it is built.
int least_bytes(Int number) {
  const auto bits = static_cast<std::uint64_t>(number < 0 ? ~number : number);
  return 1 + static_cast<int>(std::bit_width(bits)) * 3 / 10;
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
                              ? pick_size(node, limits, round)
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
  for (std::size_t tries = 1; !lookahead_.allows(node.options[index].then); ++tries) {
    if (tries == node.options.size()) throw DeadEnd{lookahead_.failed_node, lookahead_.reason};
    index = (index + 1) % node.options.size();
  }
  ++picker_states_[node.slot].uses;
  set_slot(node.slot, static_cast<Int>(index));
  printer_.number(node, static_cast<Int>(index), 0);
  draw_sequence(node.options[index].then,
                {round.owner, round.place, round.count, {}, round.is_retried});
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
  if (node.distinct) {
    if (limits.width() < count)
      throw DeadEnd{&node, "it has too few different values to be distinct"};
    // Spare numbers stand in for those that are excluded everywhere.
    const auto with_spares = static_cast<std::size_t>(std::min<Wide>(room, limits.width()));
    numbers = pick_distinct(random_, picker.pattern(), limits, with_spares);
    for (const Bound& bound : node.excluded) {
      if (!node.has_index) std::erase(numbers, evaluate(bound.expression, slots_));
    }
    numbers.resize(count);
  }
  for (std::size_t place = numbers.size(); place < count; ++place) {
    if (node.has_index) limits = limits_at(place);
    numbers.push_back(avoid_excluded(node, limits, picker.pick(random_, limits, place, count)));
    bytes += least_bytes(numbers.back());
    if (bytes > kLargestInput) check_room(node, bytes);
  }
  if (scheduled_ == Pattern::kUniform && !node.has_index && node.excluded.empty())
    plant_limits(random_, limits, numbers);
  put_in_order(node.order, numbers);
  return numbers;
}

void Drawer::draw_numbers(const Node& node, std::size_t rows, std::size_t columns,
                          const Round& round) {
  std::vector<Int> numbers;
  if (rows * columns > 0) numbers = pick_numbers(node, rows * columns, round);
  printer_.cells(node, rows, columns, [&](std::size_t place) {
    printer_.number(node, numbers[place], node.decimals);
    check_room(node, 0);
  });
}

}  // namespace judge::input

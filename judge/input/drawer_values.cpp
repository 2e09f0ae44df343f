#include <set>

#include "input/drawer.hpp"

namespace judge::input {
namespace {

constexpr int kTriesBeforeStepping = 20;

Limits symbols_of(const Node& node) {
  return {0, static_cast<Int>(node.alphabet.size()) - 1};
}

template <typename Items>
void put_in_order(Order order, Items& items) {
  if (order != Order::kAny) std::ranges::sort(items);
  if (order == Order::kDescending) std::ranges::reverse(items);
}

/// The next string in a cycle through all that have one of these lengths.
void step(std::string& text, const std::string& alphabet, const Limits& lengths) {
  for (char& symbol : text) {
    symbol = alphabet[(alphabet.find(symbol) + 1) % alphabet.size()];
    if (symbol != alphabet[0]) return;
  }
  const auto longer = static_cast<Int>(text.size() + 1);
  text.assign(longer <= lengths.most ? longer : lengths.least, alphabet[0]);
}

}  // namespace

Limits Drawer::limits_for(const Node& node) const {
  if (node.kind == Kind::kChoice) return {0, static_cast<Int>(node.options.size()) - 1};
  const Limits limits = limits_of(node.range, slots_);
  if (limits.least > limits.most) throw DeadEnd{&node, "its range is empty"};
  return limits;
}

/// Keeps a small input's numbers near zero, with room for `room` different ones.
Limits Drawer::within_budget(const Node& node, const Limits& limits, std::size_t room) const {
  // A range as small as the sizes is likely one of places, all of which matter.
  if (!value_cap_ || limits.width() <= Wide{*options_.size_budget} + 1) return limits;
  const Wide cap = std::max<Wide>(*value_cap_ * power_of_ten(node.decimals), room);
  const Wide centre = std::clamp<Int>(0, limits.least, limits.most);
  return {static_cast<Int>(std::max<Wide>(limits.least, centre - cap)),
          static_cast<Int>(std::min<Wide>(limits.most, centre + cap))};
}

/// Of many cases in one input, the first keeps to the schedule and the others vary.
Pattern Drawer::pattern_for(const Limits& limits, const Round& round) {
  if (round.is_retried) return Pattern::kUniform;
  return scheduled_ && round.place == 0 ? *scheduled_ : any_pattern(random_, limits);
}

Int Drawer::avoid_excluded(const Node& node, const Limits& limits, Int number) {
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

Int Drawer::pick_single(const Node& node, const Limits& limits, const Round& round) {
  if (round.is_retried) return random_.within(limits);
  Habit& habit = habits_[node.slot];
  const bool is_first = round.place == 0 && habit.uses == 0;
  if (is_first && scheduled_ == Pattern::kLeast) return limits.least;
  if (is_first && scheduled_ == Pattern::kGreatest) return limits.most;
  if (round.owner == nullptr) {
    const std::array patterns{Pattern::kUniform, Pattern::kUniform, Pattern::kMagnitudes,
                              Pattern::kEnds};
    // Within a series, a corner that came twice would make a duplicate test.
    return Picker(scheduled_ ? Pattern::kUniform : random_.one_of(patterns), random_)
        .pick(random_, limits, 0, 1);
  }
  if (scheduled_ == Pattern::kUniform && round.count >= 4) {
    if (node.kind == Kind::kChoice && habit.uses < node.options.size())
      return static_cast<Int>(habit.uses);
    if (habit.uses < 2) return habit.uses == 0 ? limits.least : limits.most;
  }
  if (!habit.picker) {
    // Queries that are all of one kind, or all start at the last place, test little.
    const bool steers_others = node.is_used || node.kind == Kind::kChoice;
    Pattern pattern = pattern_for(limits, {});
    if (steers_others && scheduled_)
      pattern = options_.index % 2 == 0 ? Pattern::kUniform : any_pattern(random_, limits);
    habit.picker.emplace(pattern, random_);
  }
  return habit.picker->pick(random_, limits, round.place, round.count);
}

void Drawer::draw_number(Rest rest, const Round& round) {
  const Node& node = rest[0];
  const auto pick = [&](const Limits& limits) {
    const std::size_t room = node.is_key ? round.count : 0;
    return avoid_excluded(node, limits,
                          node.is_size
                              ? pick_size(node, limits, round)
                              : pick_single(node, within_budget(node, limits, room), round));
  };
  const Limits limits = limits_for(node);
  const Int number = node.is_used ? choose(node.range, limits, rest, round, pick) : pick(limits);
  has_size_ |= node.is_size;
  ++habits_[node.slot].uses;
  settle(node.slot, number);
  printer_.number(node, number, node.decimals);
}

void Drawer::draw_option(Rest rest, const Round& round) {
  const Node& node = rest[0];
  std::size_t index = pick_single(node, limits_for(node), round);
  for (std::size_t tries = 1; !outlook_.allows(node.options[index].then); ++tries) {
    if (tries == node.options.size()) throw DeadEnd{outlook_.culprit, outlook_.reason};
    index = (index + 1) % node.options.size();
  }
  ++habits_[node.slot].uses;
  settle(node.slot, static_cast<Int>(index));
  printer_.number(node, static_cast<Int>(index), 0);
  draw_sequence(node.options[index].then,
                {round.owner, round.place, round.count, {}, round.is_retried});
}

void Drawer::draw_numbers(const Node& node, std::size_t rows, std::size_t columns,
                          const Round& round) {
  const std::size_t count = rows * columns;
  std::vector<Int> numbers;
  if (count > 0) {
    settle(node.index_slot(), 1);
    const std::size_t room = node.distinct ? count + node.excluded.size() : 0;
    const auto limits_here = [&] {
      return node.is_number() ? within_budget(node, limits_for(node), room) : limits_for(node);
    };
    Limits limits = limits_here();
    Picker picker(pattern_for(limits, round), random_);
    if (node.distinct) {
      if (limits.width() < count)
        throw DeadEnd{&node, "it has too few different values to be distinct"};
      // Spare numbers stand in for those that are excluded everywhere.
      const auto spares =
          node.has_index ? count : static_cast<std::size_t>(std::min<Wide>(room, limits.width()));
      numbers = pick_distinct(random_, picker.pattern(), limits, spares);
      for (const Bound& bound : node.excluded) {
        if (!node.has_index) std::erase(numbers, evaluate(bound.expression, slots_));
      }
      numbers.resize(count);
    }
    for (std::size_t place = numbers.size(); place < count; ++place) {
      if (node.has_index) {
        settle(node.index_slot(), static_cast<Int>(place + 1));
        limits = limits_here();
      }
      numbers.push_back(avoid_excluded(node, limits, picker.pick(random_, limits, place, count)));
    }
    if (scheduled_ == Pattern::kUniform && !node.has_index && node.excluded.empty())
      plant_limits(random_, limits, numbers);
    put_in_order(node.order, numbers);
  }
  printer_.cells(node, rows, columns, [&](std::size_t place) {
    printer_.number(node, numbers[place], node.decimals);
    check_room(node, 0);
  });
}

std::string Drawer::draw_text(const Node& node, std::size_t length, Picker& picker) {
  std::string symbols = node.alphabet;
  for (const SymbolCount& count : node.symbol_counts) {
    if (symbols.size() > 1) std::erase(symbols, count.symbol);
  }
  const Limits limits{0, static_cast<Int>(symbols.size()) - 1};
  std::string text(length, ' ');
  for (std::size_t i = 0; i < length; ++i)
    text[i] = symbols[picker.pick(random_, limits, i, length)];
  if (options_.index > 2 && random_.one_in(12)) {
    std::copy_n(text.begin(), length / 2, text.rbegin());
  }
  place_symbols(node, text);
  return text;
}

/// Writes the counted characters over random places.
void Drawer::place_symbols(const Node& node, std::string& text) {
  if (node.symbol_counts.empty()) return;
  // If every character is counted, the last fills the text already.
  const std::size_t placed = std::min(node.symbol_counts.size(), node.alphabet.size() - 1);
  auto spare = static_cast<Int>(text.size());
  for (const SymbolCount& count : node.symbol_counts)
    spare -= std::max<Int>(0, limits_of(count.range, slots_).least);
  std::string symbols;
  for (std::size_t i = 0; i < placed; ++i) {
    Limits limits = limits_of(node.symbol_counts[i].range, slots_);
    limits.least = std::max<Int>(0, limits.least);
    if (spare < 0 || limits.least > limits.most)
      throw DeadEnd{&node, "its counts do not fit its size"};
    limits.most = std::min(limits.most, limits.least + spare);
    Int count = random_.within(limits);
    if (scheduled_ == Pattern::kLeast) count = limits.least;
    if (scheduled_ == Pattern::kGreatest) count = limits.most;
    spare -= count - limits.least;
    symbols.append(count, node.symbol_counts[i].symbol);
  }
  const std::vector<Int> places = pick_distinct(
      random_, Pattern::kUniform, {0, static_cast<Int>(text.size()) - 1}, symbols.size());
  for (std::size_t i = 0; i < places.size(); ++i) text[places[i]] = symbols[i];
}

void Drawer::make_distinct(const Node& node, const Limits& lengths,
                           std::vector<std::string>& texts) {
  std::set<std::string_view> seen;
  Picker uniform(Pattern::kUniform, random_);
  for (std::string& text : texts) {
    for (std::size_t tries = 0; seen.contains(text); ++tries, ++effort_) {
      if (tries > kTriesBeforeStepping + texts.size()) {
        throw DeadEnd{&node, "it has too few different values to be distinct"};
      }
      if (tries >= kTriesBeforeStepping) {
        step(text, node.alphabet, lengths);
      } else {
        const bool grows = tries % 2 == 1 && static_cast<Int>(text.size()) < lengths.most;
        text = draw_text(node, text.size() + (grows ? 1 : 0), uniform);
      }
    }
    seen.insert(text);
  }
}

void Drawer::draw_strings(Rest rest, std::size_t rows, std::size_t columns, const Round& round) {
  const Node& node = rest[0];
  Picker picker(pattern_for(symbols_of(node), round), random_);
  std::vector<std::string> texts;
  Limits lengths;
  if (node.is_single() || (node.is_grid && rows > 0)) {
    const Int length = draw_size(node.range, rest, round);
    lengths = {length, length};
    check_room(node, multiply(rows, length));
    const std::string cells = draw_text(node, rows * length, picker);
    for (std::size_t row = 0; row < rows; ++row)
      texts.push_back(cells.substr(row * length, length));
  } else if (rows * columns > 0) {
    lengths = limits_for(node);
    lengths.least = std::max<Int>(0, lengths.least);
    if (lengths.most < 0) throw DeadEnd{&node, "no length is possible for it"};
    for (Wide bytes = 0; texts.size() < rows * columns;) {
      const Int length = pick_size(node, lengths, round);
      bytes += Wide{length} + 1;
      if (bytes > kLargestInput) check_room(node, bytes);
      // A fresh picker for each string, or most patterns would make them all alike.
      if (picker.pattern() != Pattern::kEqual) picker = Picker(picker.pattern(), random_);
      texts.push_back(draw_text(node, length, picker));
    }
  }
  if (node.is_single()) {
    has_size_ = true;
    settle(node.slot, lengths.least);
    std::uint64_t hash = 0;
    for (const char symbol : node.is_key ? texts[0] : "") hash = scramble(hash + symbol);
    slots_[node.key_slot()] = static_cast<Int>(hash);
  }
  if (node.distinct) make_distinct(node, lengths, texts);
  put_in_order(node.order, texts);
  printer_.cells(node, rows, columns, [&](std::size_t place) { printer_.string(texts[place]); });
}

}  // namespace judge::input

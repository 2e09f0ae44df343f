#include <set>

#include "input/drawer.hpp"

namespace judge::input {
namespace {

constexpr int kTriesBeforeStepping = 20;

/// The next string in a cycle through all that have one of these lengths.
void step(std::string& text, const std::string& alphabet, const IntRange& lengths) {
  for (char& symbol : text) {
    symbol = alphabet[(alphabet.find(symbol) + 1) % alphabet.size()];
    if (symbol != alphabet[0]) return;
  }
  const auto longer = static_cast<Int>(text.size() + 1);
  text.assign(longer <= lengths.most ? longer : lengths.least, alphabet[0]);
}

}  // namespace

std::string Drawer::draw_text(const Node& node, std::size_t length, Picker& picker) {
  std::string symbols = node.alphabet;
  for (const SymbolCount& count : node.symbol_counts) {
    if (symbols.size() > 1) std::erase(symbols, count.symbol);
  }
  const IntRange limits = indices_of(symbols);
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
    IntRange limits = limits_of(node.symbol_counts[i].range, slots_);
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
  const std::vector<Int> places =
      pick_distinct(random_, Pattern::kUniform, indices_of(text), symbols.size());
  for (std::size_t i = 0; i < places.size(); ++i) text[places[i]] = symbols[i];
}

void Drawer::make_distinct(const Node& node, const IntRange& lengths,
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
  Picker picker(pattern_for(indices_of(node.alphabet), round), random_);
  std::vector<std::string> texts;
  IntRange lengths;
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
    set_slot(node.slot, lengths.least);
    std::uint64_t hash = 0;
    for (const char symbol : node.is_key ? texts[0] : "") hash = scramble(hash + symbol);
    slots_[node.key_slot()] = static_cast<Int>(hash);
  }
  if (node.distinct) make_distinct(node, lengths, texts);
  put_in_order(node.order, texts);
  printer_.cells(node, rows, columns, [&](std::size_t place) { printer_.string(texts[place]); });
}

}  // namespace judge::input

#include <set>

#include "input/brackets.hpp"
#include "input/drawer.hpp"

namespace judge::input {
namespace {

constexpr int kTriesBeforeStepping = 20;

/// The next string in a cycle through all that have one of these lengths.
void step(std::u32string& text, const std::u32string& alphabet, const IntRange& lengths) {
  for (char32_t& symbol : text) {
    symbol = alphabet[(alphabet.find(symbol) + 1) % alphabet.size()];
    if (symbol != alphabet[0]) return;
  }
  const auto longer = static_cast<Int>(text.size() + 1);
  text.assign(longer <= lengths.most ? longer : lengths.least, alphabet[0]);
}

IntRange letters_of(const Node& node) {
  return node.symbol_counts.empty() ? indices_of(node.alphabet)
                                    : indices_of(uncounted_symbols(node));
}

/// Brackets alone come in pairs.
Int possible_length(const Node& node, const IntRange& lengths, Int length) {
  if (!node.is_balanced || length % 2 == 0 || !brackets_in(node.alphabet).others.empty())
    return length;
  return length > lengths.least ? length - 1 : std::min(length + 1, lengths.most);
}

}  // namespace

std::u32string Drawer::spell(const Node& node, const std::vector<Int>& letters) {
  if (node.is_balanced) return balance(brackets_in(node.alphabet), letters, random_);
  const std::u32string uncounted = node.symbol_counts.empty() ? U"" : uncounted_symbols(node);
  const std::u32string& symbols = uncounted.empty() ? node.alphabet : uncounted;
  std::u32string text(letters.size(), ' ');
  for (std::size_t i = 0; i < text.size(); ++i) text[i] = symbols[letters[i]];
  place_symbols(node, text);
  return text;
}

std::u32string Drawer::draw_text(const Node& node, std::size_t length, Picker& picker) {
  const IntRange limits = letters_of(node);
  std::vector<Int> letters(length);
  for (std::size_t i = 0; i < length; ++i) letters[i] = picker.pick(random_, limits, i, length);
  if (options_.index > 2 && random_.one_in(12))
    std::copy_n(letters.begin(), length / 2, letters.rbegin());
  return spell(node, letters);
}

/// Empty unless a recipe has a style for it.
std::u32string Drawer::styled_text(const Node& node, std::size_t length, std::size_t width) {
  const std::vector<Int> letters =
      recipe_ ? recipe_->row(node, letters_of(node), length, width) : std::vector<Int>();
  return letters.empty() ? U"" : spell(node, letters);
}

/// Writes the counted characters over random places.
void Drawer::place_symbols(const Node& node, std::u32string& text) {
  if (node.symbol_counts.empty()) return;
  // If every character is counted, the last fills the text already.
  const std::size_t placed = std::min(node.symbol_counts.size(), node.alphabet.size() - 1);
  auto spare = static_cast<Int>(text.size());
  for (const SymbolCount& count : node.symbol_counts)
    spare -= std::max<Int>(0, limits_of(count.range, slots_).least);
  std::u32string symbols;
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
  std::vector<Int> places =
      pick_distinct(random_, Pattern::kUniform, indices_of(text), symbols.size());
  // A start and a goal are hardest at the two ends of what a style has made.
  if (recipe_ && places.size() == 2 && text.rfind(text[0]) > 0 && !random_.one_in(3))
    places = {0, static_cast<Int>(text.rfind(text[0]))};
  for (std::size_t i = 0; i < places.size(); ++i) text[places[i]] = symbols[i];
}

void Drawer::make_distinct(const Node& node, const IntRange& lengths,
                           std::vector<std::u32string>& texts) {
  std::set<std::u32string_view> seen;
  Picker uniform(Pattern::kUniform, random_);
  for (std::u32string& text : texts) {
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

/// Strings whose lengths may differ.
std::vector<std::u32string> Drawer::draw_texts(const Node& node, const IntRange& lengths,
                                               std::size_t count, Picker& picker,
                                               const Round& round) {
  const auto pick_length = [&] { return pick_size(node, node.range, lengths, round); };
  std::vector<Int> planned(node.keeps_row || recipe_ ? count : 0);
  std::ranges::generate(planned, pick_length);
  if (node.keeps_row) keep_total(node, lengths, round, planned);
  std::u32string styled;
  const auto width = static_cast<std::size_t>(planned.empty() ? 0 : std::ranges::max(planned));
  if (recipe_ && !node.is_balanced && multiply(count, width) < kLargestInput / 8)
    styled = styled_text(node, count * width, width);
  std::vector<std::u32string> texts;
  for (Wide bytes = 0; texts.size() < count;) {
    const Int length =
        possible_length(node, lengths, planned.empty() ? pick_length() : planned[texts.size()]);
    bytes += Wide{length} + 1;
    if (bytes > kLargestInput) check_room(node, bytes);
    // A fresh picker for each string, or most patterns would make them all alike.
    if (picker.pattern() != Pattern::kEqual) picker = Picker(picker.pattern(), random_);
    texts.push_back(styled.empty() ? draw_text(node, length, picker)
                                   : styled.substr(texts.size() * width, length));
  }
  return texts;
}

void Drawer::draw_strings(Rest rest, std::size_t rows, std::size_t columns, const Round& round) {
  const Node& node = rest[0];
  Picker picker(pattern_for(indices_of(node.alphabet), round), random_);
  std::vector<std::u32string> texts;
  IntRange lengths;
  if (node.is_single() || (node.is_grid && rows > 0)) {
    const Int drawn = draw_size(node.range, rest, round);
    const Int length = possible_length(node, limits_of(node.range, slots_), drawn);
    lengths = {length, length};
    check_room(node, multiply(rows, length));
    std::u32string cells =
        round.is_retried ? U"" : styled_text(node, rows * length, node.is_grid ? length : 0);
    if (cells.empty()) cells = draw_text(node, rows * length, picker);
    for (std::size_t row = 0; row < rows; ++row)
      texts.push_back(cells.substr(row * length, length));
  } else if (rows * columns > 0) {
    lengths = limits_for(node);
    lengths.least = std::max<Int>(0, lengths.least);
    if (lengths.most < 0) throw DeadEnd{&node, "no length is possible for it"};
    texts = draw_texts(node, lengths, rows * columns, picker, round);
  }
  if (node.is_single()) {
    has_size_ = true;
    set_slot(node.slot, lengths.least);
    std::uint64_t hash = 0;
    for (const char32_t symbol : node.is_key ? texts[0] : U"") hash = scramble(hash + symbol);
    slots_[node.key_slot()] = static_cast<Int>(hash);
  }
  if (node.distinct) make_distinct(node, lengths, texts);
  put_in_order(node.order, texts);
  if (node.keeps_row) {
    std::vector<Int> sizes;
    sizes.reserve(texts.size());
    for (const std::u32string& text : texts) sizes.push_back(std::ssize(text));
    set_row(node, sizes);
  }
  printer_.cells(node, rows, columns,
                 [&](std::size_t place) { printer_.string(node, texts[place]); });
}

}  // namespace judge::input

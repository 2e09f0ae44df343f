#include "input/brackets.hpp"

namespace judge::input {

Brackets brackets_in(std::u32string_view alphabet) {
  Brackets brackets{.others = std::u32string(alphabet)};
  for (const std::u32string_view pair : {U"()", U"[]", U"{}", U"<>"}) {
    if (std::ranges::count(alphabet, pair[0]) + std::ranges::count(alphabet, pair[1]) < 2) continue;
    brackets.pairs += pair;
    for (const char32_t bracket : pair) std::erase(brackets.others, bracket);
  }
  return brackets;
}

std::optional<std::size_t> find_unmatched(const Brackets& brackets, std::u32string_view text) {
  std::vector<std::size_t> open;
  for (std::size_t place = 0; place < text.size(); ++place) {
    const std::size_t kind = brackets.pairs.find(text[place]);
    if (kind == std::u32string::npos) continue;
    if (kind % 2 == 0) {
      open.push_back(place);
    } else if (!open.empty() && text[open.back()] == brackets.pairs[kind - 1]) {
      open.pop_back();
    } else {
      return place;
    }
  }
  return open.empty() ? std::nullopt : std::optional(open.back());
}

std::u32string balance(const Brackets& brackets, const std::vector<Int>& wishes, Random& random) {
  std::u32string text;
  std::u32string closing;
  for (const Int wish : wishes) {
    const std::size_t spare = wishes.size() - text.size() - closing.size();
    const auto kind = static_cast<std::size_t>(wish);
    const bool wants_other = kind >= brackets.pairs.size() || (spare == 1 && closing.empty());
    if (wants_other && spare > 0 && !brackets.others.empty()) {
      text += random.one_of(brackets.others);
    } else if (!closing.empty() && (kind % 2 == 1 || spare < 2)) {
      text += closing.back();
      closing.pop_back();
    } else {
      const std::size_t opening = kind % brackets.pairs.size() / 2 * 2;
      text += brackets.pairs[opening];
      closing += brackets.pairs[opening + 1];
    }
  }
  return text;
}

}  // namespace judge::input

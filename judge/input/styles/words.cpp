// Short words, repeated or nested in themselves, so that matching or deleting one shows the next.
// They are those of the programs, or else made up.

#include "input/styles/styles.hpp"

namespace judge::input {
namespace {

std::vector<Int> pick_word(const RowRequest& request) {
  std::vector<std::vector<Int>> words;
  for (const std::u32string& known : request.dictionary.words) {
    std::vector<Int> word;
    for (const char32_t letter : known)
      word.push_back(static_cast<Int>(request.alphabet.find(letter)));
    if (word.size() > 1 && std::ranges::min(word) >= 0) words.push_back(std::move(word));
  }
  if (!words.empty() && (request.variant < 6 || request.random.one_in(2)))
    return request.random.one_of(words);
  std::vector<Int> word(2 + request.random.below(3));
  const Int letters = std::min<Int>(request.limits.most, 2);
  for (Int& letter : word) letter = request.random.within({0, letters});
  return word;
}

}  // namespace

std::vector<Int> words_row(const RowRequest& request) {
  const std::vector<Int> word = pick_word(request);
  const unsigned kind = request.variant % 6;
  const std::size_t length = request.width > 0 ? request.width : request.count;
  const std::size_t times = length / word.size();
  const auto cut = word.begin() + (kind == 0   ? 1
                                   : kind == 1 ? std::ssize(word) - 1
                                               : request.random.within({1, std::ssize(word) - 1}));
  std::vector<Int> row;
  if (kind < 3) {
    for (std::size_t i = 0; i < times; ++i) row.insert(row.end(), word.begin(), cut);
    for (std::size_t i = 0; i < times; ++i) row.insert(row.end(), cut, word.end());
  }
  while (row.size() < length) {
    // Whole, never whole, or anything up to whole.
    const auto end = kind == 4   ? word.end() - 1
                     : kind == 5 ? word.end() - request.random.within({0, std::ssize(word) - 1})
                                 : word.end();
    row.insert(row.end(), word.begin(), end);
  }
  row.resize(length);
  while (row.size() < request.count) row.push_back(row[row.size() - length]);
  return row;
}

}  // namespace judge::input

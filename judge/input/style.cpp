#include "input/style.hpp"

#include "base/text.hpp"
#include "input/styles/styles.hpp"

namespace judge::input {

bool Style::fits(const Node& node) const {
  unsigned bits = node.starts_edge || node.kind == NodeKind::kGraph ? kGraphs : 0U;
  if (node.is_number() && !(node.is_size && node.is_single())) bits |= kNumbers;
  if (node.kind == NodeKind::kString) bits |= kTexts;
  if (node.kind == NodeKind::kChoice) bits |= kChoices;
  if (node.is_grid || node.sizes.size() == 2) bits |= kGrids;
  return (bits & subject_bits) != 0;
}

std::string Style::subjects() const {
  std::vector<std::string> words;
  unsigned bit = 1;
  for (const char* word : {"numbers", "strings", "grids", "choices", "graphs"}) {
    if ((subject_bits & bit) != 0) words.emplace_back(word);
    bit *= 2;
  }
  return join(words, " and ");
}

const std::vector<Style>& styles() {
  constexpr unsigned kRows = Style::kNumbers | Style::kTexts;
  constexpr SizeRule kAll = SizeRule::kGreatest;
  constexpr SizeRule kSparse = SizeRule::kTwiceEarlier;
  static const std::vector<Style> kStyles{
      {"pattern", kRows | Style::kChoices, 1, false, kAll, pattern_row},
      {"grid", Style::kGraphs, 4, true, kSparse, nullptr, grid_graph},
      {"hash-table", Style::kNumbers, 9, true, kAll, hash_table_row},
      {"thue-morse", kRows, 5, false, kAll, thue_morse_row, nullptr, 2100},
      {"polynomial-hash", kRows, 15, false, kAll, polynomial_hash_row, nullptr, 100},
      {"python-dict", Style::kNumbers, 2, true, kAll, python_dict_row},
      {"long-path", Style::kGraphs, 7, true, kSparse, nullptr, long_path_graph},
      {"hub", Style::kGraphs, 1, true, kSparse, nullptr, hub_graph},
      {"layers", Style::kGraphs, 5, true, kSparse, nullptr, layered_graph},
      {"trees", Style::kGraphs, 5, true, kSparse, nullptr, awkward_tree},
      {"periodic", kRows, 8, true, SizeRule::kHalf, periodic_row},
      {"quicksort", Style::kNumbers, 16, true, kAll, quicksort_row},
      {"maze", Style::kGrids, 10, true, kAll, maze_row},
      {"primes", Style::kNumbers, 6, true, kAll, primes_row},
      {"pseudoprimes", Style::kNumbers, 2, false, kAll, pseudoprimes_row},
      {"divisors", Style::kNumbers, 4, true, kAll, divisors_row},
      {"powers", Style::kNumbers, 6, false, kAll, powers_row},
      {"constants", Style::kNumbers, 3, false, kAll, constants_row},
      {"words", Style::kTexts, 6, true, kAll, words_row},
      {"planted", kRows, 6, false, SizeRule::kHalf, planted_row},
  };
  return kStyles;
}

std::vector<std::string> style_names() {
  std::vector<std::string> names;
  for (const Style& style : styles()) names.emplace_back(style.name);
  return names;
}

}  // namespace judge::input

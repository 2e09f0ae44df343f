#pragma once

#include "input/style.hpp"

namespace judge::input {

[[nodiscard]] std::vector<Int> pattern_row(const RowRequest& request);
[[nodiscard]] std::vector<Int> hash_table_row(const RowRequest& request);
[[nodiscard]] std::vector<Int> python_dict_row(const RowRequest& request);
[[nodiscard]] std::vector<Int> thue_morse_row(const RowRequest& request);
[[nodiscard]] std::vector<Int> polynomial_hash_row(const RowRequest& request);
[[nodiscard]] std::vector<Int> periodic_row(const RowRequest& request);
[[nodiscard]] std::vector<Int> quicksort_row(const RowRequest& request);
[[nodiscard]] std::vector<Int> maze_row(const RowRequest& request);
[[nodiscard]] std::vector<Int> primes_row(const RowRequest& request);
[[nodiscard]] std::vector<Int> pseudoprimes_row(const RowRequest& request);
[[nodiscard]] std::vector<Int> divisors_row(const RowRequest& request);
[[nodiscard]] std::vector<Int> powers_row(const RowRequest& request);
[[nodiscard]] std::vector<Int> constants_row(const RowRequest& request);
[[nodiscard]] std::vector<Int> words_row(const RowRequest& request);
[[nodiscard]] std::vector<Int> planted_row(const RowRequest& request);

[[nodiscard]] StyledGraph grid_graph(const GraphRequest& request);
[[nodiscard]] StyledGraph long_path_graph(const GraphRequest& request);
[[nodiscard]] StyledGraph hub_graph(const GraphRequest& request);
[[nodiscard]] StyledGraph layered_graph(const GraphRequest& request);
[[nodiscard]] StyledGraph awkward_tree(const GraphRequest& request);

/// A row that holds two different blocks of equal length, which are in `request.shared`, wherever
/// a program might compare them. For a place, the ends of such blocks.
[[nodiscard]] std::vector<Int> arrange_blocks(const RowRequest& request);
inline constexpr unsigned kArrangements = 5;

/// A row of numbers that `pick` gives. Those beyond the limits are left out.
template <typename Pick>
[[nodiscard]] std::vector<Int> row_of_picks(const RowRequest& request, std::size_t picks,
                                            const Pick& pick) {
  std::vector<Int> row;
  for (std::size_t tries = 0; tries < 20 + 2 * picks && row.size() < std::min(picks, request.count);
       ++tries) {
    const Wide number = pick();
    if (number >= request.limits.least && number <= request.limits.most)
      row.push_back(static_cast<Int>(number));
  }
  for (const std::size_t kept = row.size(); kept > 0 && row.size() < request.count;)
    row.push_back(row[request.random.below(kept)]);
  return row;
}

}  // namespace judge::input

// The constants of the programs, with their neighbours and multiples, and rows that add up to them.

#include "input/arithmetic.hpp"
#include "input/styles/styles.hpp"

namespace judge::input {

std::vector<Int> constants_row(const RowRequest& request) {
  const IntRange& limits = request.limits;
  Random& random = request.random;
  std::vector<Int> constants(request.dictionary.numbers.begin(), request.dictionary.numbers.end());
  std::erase_if(constants, [](Int constant) { return constant < 3; });
  if (constants.empty() || random.one_in(8))
    constants = {1'000'000'007, 998'244'353, Int{1} << 31, Int{1} << 32, 1'000'000'000};
  const Int constant = random.one_of(constants);
  const unsigned kind = request.variant % 3;
  if (kind < 2) {
    return row_of_picks(request, 2000, [&] {
      const Int factor =
          kind == 0
              ? 1
              : 1 + static_cast<Int>(random.skewed_below(std::max<Int>(limits.most / constant, 1)));
      const Wide number = Wide{constant} * factor + (random.one_in(2) ? 0 : random.within({-1, 1}));
      return limits.least < 0 && random.one_in(3) ? -number : number;
    });
  }
  std::vector<Int> row(request.count);
  Wide left = Wide{constant} + (random.one_in(2) ? 0 : random.within({-1, 1}));
  for (std::size_t i = 0; i < row.size(); ++i) {
    const auto later = static_cast<Wide>(row.size() - i - 1);
    const Int least = clamp_to(left - later * limits.most, limits.least, limits.most);
    row[i] = random.within({least, clamp_to(left - later * limits.least, least, limits.most)});
    left -= row[i];
  }
  return row;
}

}  // namespace judge::input

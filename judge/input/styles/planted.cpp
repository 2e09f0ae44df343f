// Values that make the answer "yes", where chance would always make it "no": a target that some
// elements add up to, a pattern that occurs in the text, a row that is another's rearrangement.

#include "input/arithmetic.hpp"
#include "input/styles/styles.hpp"

namespace judge::input {
namespace {

Wide planted_number(unsigned kind, std::span<const Int> row, Random& random) {
  // The ends are where a search looks last.
  const auto element = [&] {
    return Wide{random.one_in(3) ? row[random.below(2) * (row.size() - 1)] : random.one_of(row)};
  };
  const Wide one = element();
  const Wide other = element();
  const std::size_t first = random.below(row.size());
  Wide sum = 0;
  for (const Int number :
       kind == 3 ? row.subspan(first, 1 + random.below(row.size() - first)) : row)
    sum += kind == 2 && random.one_in(2) ? 0 : number;
  return std::array{
      one + other, random.one_in(2) ? one : one - other,         sum,
      sum,         random.one_in(2) ? one ^ other : one * other, random.one_in(2) ? sum : sum / 2}
      .at(kind);
}

/// Part of the earlier row, perhaps turned round, shuffled, or wrong in one place.
std::vector<Int> planted_copy(unsigned kind, const RowRequest& request) {
  Random& random = request.random;
  const std::span<const Int> earlier = request.earlier_row;
  const std::size_t spare =
      earlier.size() > request.count ? earlier.size() - request.count : earlier.size();
  const std::size_t first = random.one_in(2) ? spare : random.below(spare + 1);
  std::vector<Int> row(request.count);
  for (std::size_t i = 0; i < row.size(); ++i) row[i] = earlier[(first + i) % earlier.size()];
  if (kind == 3) std::ranges::reverse(row);
  if (kind == 4) random.shuffle(row);
  if (kind == 1 || kind == 2 || kind == 5) {
    Int& changed = row[kind == 1 ? row.size() - 1 : random.below(row.size())];
    changed += changed < request.limits.most ? 1 : -1;
  }
  return row;
}

}  // namespace

std::vector<Int> planted_row(const RowRequest& request) {
  Random& random = request.random;
  const unsigned kind = request.variant % 6;
  if (!request.earlier_row.empty()) {
    if (!request.alphabet.empty() || (request.count > 1 && kind > 2 && !request.is_place))
      return planted_copy(kind, request);
    return row_of_picks(request, 20,
                        [&] { return planted_number(kind, request.earlier_row, random); });
  }
  std::vector<Int> row(request.count);
  for (Int& number : row) number = random.within(request.limits);
  if (row.size() < 2) return row;
  const std::size_t one = kind % 2 == 0 ? row.size() - 2 : random.below(row.size() - 1);
  if (request.earlier_number && request.alphabet.empty() && kind < 4) {
    const IntRange& limits = request.limits;
    const Wide target = *request.earlier_number;
    const Int least = clamp_to(target - limits.most, limits.least, limits.most);
    row[one] = random.within({least, clamp_to(target - limits.least, least, limits.most)});
    row.back() =
        clamp_to(kind < 2 ? target - row[one] : target + row[one], limits.least, limits.most);
  } else if (kind == 4) {
    std::fill_n(row.begin(), row.size() / 2 + random.below(2),
                row[one]);  // just a majority, or just not
    random.shuffle(row);
  } else {
    row.back() = row[one];
  }
  return row;
}

}  // namespace judge::input

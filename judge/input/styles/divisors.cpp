// Numbers with very many divisors or prime factors.

#include "input/styles/styles.hpp"

namespace judge::input {
namespace {

constexpr std::array<Int, 15> kSmallPrimes{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47};

struct Composite {
  Int divisors = 1;
  Int number = 1;
};

/// Of the multiples of `start` by the primes from `next` on, whose exponents never rise.
Composite most_composite(Composite start, std::size_t next, Int most_exponent, Int most) {
  Composite best = start;
  Int number = start.number;
  for (Int exponent = 1; next < kSmallPrimes.size() && exponent <= most_exponent &&
                         number <= most / kSmallPrimes.at(next);
       ++exponent) {
    number *= kSmallPrimes.at(next);
    const Composite found =
        most_composite({start.divisors * (exponent + 1), number}, next + 1, exponent, most);
    if (std::pair(found.divisors, best.number) > std::pair(best.divisors, found.number))
      best = found;
  }
  return best;
}

}  // namespace

std::vector<Int> divisors_row(const RowRequest& request) {
  const Int most = request.limits.most;
  if (most < 6) return {};
  const unsigned kind = request.variant % 4;
  if (kind < 2) {
    // The most divisors, or the most different primes.
    if (request.shared.empty())
      request.shared = {most_composite({}, 0, kind == 0 ? 63 : 1, most).number};
    return row_of_picks(request, 1, [&] { return request.shared[0]; });
  }
  const std::size_t primes = kind == 2 ? kSmallPrimes.size() / 2 : 1 + request.random.below(3);
  return row_of_picks(request, 2000, [&] {
    Int number = 1;
    for (Int factor = 1; number <= most / factor;
         factor = kSmallPrimes.at(request.random.below(primes)))
      number *= factor;
    return number;
  });
}

}  // namespace judge::input

// Primes, and numbers that a careless test takes for primes.

#include "input/arithmetic.hpp"
#include "input/styles/styles.hpp"

namespace judge::input {
namespace {

constexpr std::size_t kPrimePicks = 40;

/// The least that pass Miller and Rabin's test for the usual sets of bases, and some of
/// Carmichael's.
constexpr std::array<Int, 30> kPseudoprimes{341,
                                            561,
                                            1105,
                                            1729,
                                            2047,
                                            2465,
                                            2821,
                                            6601,
                                            8911,
                                            29341,
                                            46657,
                                            75361,
                                            162401,
                                            252601,
                                            294409,
                                            1373653,
                                            9080191,
                                            25326001,
                                            56052361,
                                            161304001,
                                            960946321,
                                            1157839381,
                                            3215031751,
                                            4759123141,
                                            118670087467,
                                            1122004669633,
                                            2152302898747,
                                            3474749660383,
                                            341550071728321,
                                            3825123056546413051};

/// After each of these primes comes a longer gap than after any less.
constexpr std::array<Int, 22> kBeforeGaps{113,
                                          887,
                                          1327,
                                          9551,
                                          31397,
                                          155921,
                                          492113,
                                          1357201,
                                          4652353,
                                          17051707,
                                          47326693,
                                          191912783,
                                          436273009,
                                          1453168141,
                                          3842610773,
                                          4302407359,
                                          42652618343,
                                          738832927927,
                                          7177162611713,
                                          90874329411493,
                                          1693182318746371,
                                          804212830686677669};

/// The two ends of the longest gap.
std::vector<Int> gap_row(const RowRequest& request) {
  const auto* after = std::ranges::upper_bound(kBeforeGaps, request.limits.most);
  if (after == kBeforeGaps.begin()) return {};
  Int last = after[-1] + 1;
  while (!is_prime(last + 1)) ++last;
  return row_of_picks(request, 8, [&] {
    return (request.random.one_in(2) ? after[-1] : last) + request.random.within({0, 1});
  });
}

}  // namespace

std::vector<Int> primes_row(const RowRequest& request) {
  if (request.limits.most < 4) return {};
  Random& random = request.random;
  const unsigned kind = request.variant % 6;
  if (kind == 5) return gap_row(request);
  const int degree = kind == 0 || kind == 3 ? 1
                     : kind == 4            ? 3 + static_cast<int>(random.below(3))
                                            : 2;
  const Int root = integer_root(request.limits.most, degree);
  // The greatest ones in turn, or after the first round of variants any.
  const bool is_random = kind == 3 || request.variant > 5;
  Int last = root;
  const auto next = [&] {
    const Int prime =
        prime_up_to(is_random ? root - static_cast<Int>(random.skewed_below(root)) : last);
    last = prime - 1;
    return prime;
  };
  return row_of_picks(request, request.is_distinct ? 25 * kPrimePicks : kPrimePicks, [&] {
    const Int prime = next();
    return kind == 2 ? Wide{prime} * next() : apply(Expression::Op::kPower, prime, degree);
  });
}

std::vector<Int> pseudoprimes_row(const RowRequest& request) {
  if (request.limits.most < kPseudoprimes[0]) return {};
  Random& random = request.random;
  std::vector<Int> known;
  std::ranges::copy_if(kPseudoprimes, std::back_inserter(known),
                       [&](Int number) { return request.limits.holds(number); });
  random.shuffle(known);
  return row_of_picks(request, kPrimePicks, [&]() -> Wide {
    if (request.variant % 2 == 0 && !known.empty()) {
      std::rotate(known.begin(), known.begin() + 1, known.end());
      return known[0];
    }
    // Chernick's Carmichael numbers, and p(2p-1), for which a quarter of all bases are liars.
    const bool is_carmichael = random.one_in(2);
    const Int most = is_carmichael ? integer_root(request.limits.most / 1296, 3)
                                   : integer_root(request.limits.most / 2, 2);
    for (Int k = random.within({most / 2, most}); k > 0; --k) {
      if (is_carmichael && is_prime(6 * k + 1) && is_prime(12 * k + 1) && is_prime(18 * k + 1))
        return Wide{6 * k + 1} * (12 * k + 1) * (18 * k + 1);
      if (!is_carmichael && is_prime(k) && is_prime(2 * k - 1)) return Wide{k} * (2 * k - 1);
    }
    return kPseudoprimes[0];
  });
}

}  // namespace judge::input

// Two blocks with the same polynomial hash, for a base and a modulus among the programs' constants
// or else the usual ones. The blocks are palindromes where there is room, so that it does not
// matter from which end the hash runs.

#include "input/arithmetic.hpp"
#include "input/styles/styles.hpp"

namespace judge::input {
namespace {

constexpr Int kLargestBirthdayModulus = Int{1} << 33;
constexpr std::size_t kBirthdaySamples = 600'000;
constexpr Int kBirthdaySlots = 1 << 16;

struct PolynomialHash {
  Int base;
  Int modulus;
};

/// Digits, not all 0 and each less than `letters` in size, whose sum with these weights is 0.
std::vector<Int> birthday_attack(const std::vector<Int>& weights, Int modulus, Int letters,
                                 Random& random) {
  const auto word_of = [&](std::uint64_t bits) {
    std::vector<Int> word;
    for (; word.size() < weights.size(); bits /= letters)
      word.push_back(static_cast<Int>(bits % letters));
    return word;
  };
  std::vector<std::pair<Int, std::uint64_t>> seen(kBirthdaySlots,
                                                  {-1, 0});  // each hash, and its word
  for (std::size_t tries = 0; tries < kBirthdaySamples; ++tries) {
    const std::uint64_t bits = random.bits();
    Int hash = 0;
    std::uint64_t rest = bits;
    for (const Int weight : weights)
      hash += weight * static_cast<Int>(std::exchange(rest, rest / letters) % letters);
    hash %= modulus;
    const auto earlier = std::exchange(seen[hash % kBirthdaySlots], {hash, bits});
    if (earlier.first != hash || word_of(earlier.second) == word_of(bits)) continue;
    std::vector<Int> word = word_of(bits);
    std::ranges::transform(word, word_of(earlier.second), word.begin(), std::minus());
    return word;
  }
  return {};
}

/// The same with digits of -1, 0 and 1: neighbouring sums are subtracted until one comes to 0.
std::vector<Int> tree_attack(const std::vector<Int>& weights) {
  std::vector<std::pair<Int, std::vector<Int>>> sums;  // with their places from 1, signed
  sums.reserve(weights.size());
  for (const Int weight : weights) sums.push_back({weight, {std::ssize(sums) + 1}});
  for (std::ranges::sort(sums); sums.size() > 1 && sums[0].first != 0; std::ranges::sort(sums)) {
    for (std::size_t i = 0; i < sums.size() / 2; ++i) {
      auto difference = std::move(sums[2 * i + 1]);
      difference.first -= sums[2 * i].first;
      for (const Int place : sums[2 * i].second) difference.second.push_back(-place);
      sums[i] = std::move(difference);
    }
    sums.resize(sums.size() / 2);
  }
  std::vector<Int> digits(sums[0].first == 0 ? weights.size() : 0);
  for (const Int place : sums[0].second) {
    if (!digits.empty()) digits[std::abs(place) - 1] = place > 0 ? 1 : -1;
  }
  return digits;
}

/// What one block less the other must be, in at most `room` places.
std::vector<Int> colliding_difference(const PolynomialHash& hash, Int letters, Int room,
                                      Random& random) {
  const bool is_small = hash.modulus <= kLargestBirthdayModulus;
  Int length = is_small ? 1 : 4096;
  while (is_small && apply(Expression::Op::kPower, letters, length) < 2 * hash.modulus) ++length;
  if (length > room) return {};
  const bool is_mirrored = 2 * length <= room;
  std::vector<Int> weights(length);
  for (Int i = 0; i < length; ++i) {
    const Wide mirror = is_mirrored ? power_mod(hash.base, 2 * length - 1 - i, hash.modulus) : 0;
    weights[i] = static_cast<Int>((mirror + power_mod(hash.base, i, hash.modulus)) % hash.modulus);
  }
  std::vector<Int> digits =
      is_small ? birthday_attack(weights, hash.modulus, letters, random) : tree_attack(weights);
  const std::vector<Int> half = digits;
  if (is_mirrored) digits.insert(digits.end(), half.rbegin(), half.rend());
  if (random.one_in(2)) std::ranges::reverse(digits);
  return digits;
}

/// One hash or two. The first choice takes the likeliest constants in their order.
std::vector<PolynomialHash> guess_hashes(std::span<const Int> constants, std::size_t choice) {
  std::vector<Int> moduli;
  std::vector<Int> bases;
  for (const Int constant : constants) {
    if (constant > 100'000'000 && is_prime(constant)) moduli.push_back(constant);
    if (constant >= 10 && constant <= 100'000'000 && (constant < 1000 || constant % 5 != 0))
      bases.push_back(constant);
  }
  std::stable_partition(bases.begin(), bases.end(), is_prime);
  if (choice == 0 && !moduli.empty() && !bases.empty() && moduli.size() > 1)
    return {{bases[0], moduli[0]},
            {bases[bases.size() > 1 && is_prime(bases[1]) ? 1 : 0], moduli[1]}};
  if (bases.empty() && moduli.size() > 1) bases = moduli;
  if (bases.empty()) bases = {31, 131, 257, 911, 13331};
  if (constants.empty()) moduli = {1'000'000'007, 998'244'353};
  if (moduli.empty()) {
    std::ranges::copy_if(constants, std::back_inserter(moduli),
                         [](Int constant) { return constant > 10'000; });
    moduli.push_back(Int{1} << 32);
  }
  std::vector<PolynomialHash> hashes;
  for (const Int base : bases) {
    for (const Int modulus : moduli) {
      if (base != modulus) hashes.push_back({base, modulus});
    }
  }
  if (hashes.empty()) return {};
  return {hashes[choice % hashes.size()]};
}

}  // namespace

std::vector<Int> polynomial_hash_row(const RowRequest& request) {
  if (!request.shared.empty() || request.is_place || request.ordinal > 1 ||
      request.limits.width() < 2)
    return arrange_blocks(request);
  const auto room = static_cast<Int>(request.width > 0 ? request.width : request.count);
  // A small alphabet may have gaps, so only two of its letters have a known difference.
  Int letters = request.limits.width() < 10 ? 2 : clamp_to(request.limits.width(), 2, 26);
  std::vector<Int> difference{1};
  for (PolynomialHash hash :
       guess_hashes(request.dictionary.numbers, request.variant / kArrangements)) {
    // The blocks so far collide, so the next hash can take them for its two letters.
    hash.base = power_mod(hash.base, std::ssize(difference), hash.modulus);
    std::vector<Int> product;
    for (const Int sign :
         colliding_difference(hash, letters, room / std::ssize(difference), request.random)) {
      for (const Int digit : difference) product.push_back(sign * digit);
    }
    if (product.empty()) break;
    difference = std::move(product);
    letters = 2;
  }
  for (const Int sign : {1, -1}) {
    for (const Int digit : difference) {
      if (difference.size() > 1) request.shared.push_back(std::max<Int>(sign * digit, 0));
    }
  }
  return arrange_blocks(request);
}

}  // namespace judge::input

// Keys that fall into few buckets of a table that takes them modulo its size, as those of C++ do.

#include <unordered_set>

#include "input/arithmetic.hpp"
#include "input/styles/styles.hpp"

namespace judge::input {
namespace {

/// The sizes that GCC's unordered containers grow through.
constexpr std::array<Int, 18> kBucketCounts{1,     13,    29,     59,     127,    257,
                                            541,   1109,  2357,   5087,   10273,  20753,
                                            42043, 85229, 172933, 351061, 712697, 1447153};

Int buckets_reserved_for(Int keys) {
  std::unordered_set<int> table;
  table.reserve(static_cast<std::size_t>(std::clamp<Int>(keys, 1, 1 << 22)));
  return static_cast<Int>(table.bucket_count());
}

struct KeyPlan {
  Int modulus = 1;
  Int plain = 0;      // keys that only make the table grow to its size
  Int different = 0;  // keys in all; the rest of the row repeats those that collide
};

/// The size of a growing table at which these keys can cost most.
KeyPlan plan_for_growth(Int count, Wide width, bool is_distinct) {
  KeyPlan best{1, 0, count};
  Wide most_cost = 0;
  for (std::size_t i = 1; i < kBucketCounts.size() && kBucketCounts.at(i - 1) < count; ++i) {
    const Int size = kBucketCounts.at(i);
    const Int needed = kBucketCounts.at(i - 1) + 1;
    const Int chain = clamp_to(width / size, 0, std::min(size, count));
    const Wide cost = Wide{(is_distinct ? std::min(size, count) : count) - needed} * chain;
    if (cost <= most_cost) continue;
    most_cost = cost;
    best = {size, std::max<Int>(needed - chain + 1, 0), std::max(needed, chain - 1)};
  }
  return best;
}

KeyPlan plan_keys(const RowRequest& request) {
  const auto count = static_cast<Int>(request.count);
  const unsigned kind = request.variant % 9;
  if (kind == 0) return plan_for_growth(count, request.limits.width(), request.is_distinct);
  std::vector<Int> sizes;
  std::ranges::copy_if(request.dictionary.numbers, std::back_inserter(sizes),
                       [&](Int size) { return size >= 64 && size < request.limits.width() / 16; });
  Int modulus = 0;
  if (kind == 2) {
    modulus = static_cast<Int>(std::bit_floor(
        static_cast<std::uint64_t>(clamp_to(8 * request.limits.width() / count, 1, Int{1} << 32))));
  } else if (kind < 5) {
    modulus = buckets_reserved_for(count * (kind - 2));
  } else if (!sizes.empty()) {
    const Int size = sizes[(request.variant / 9 * 2 + (kind - 5) / 2) % sizes.size()];
    modulus = kind % 2 == 0 ? size : buckets_reserved_for(size);
  }
  return {modulus, 0, modulus == 0 ? 0 : clamp_to(request.limits.width() / modulus, 0, count)};
}

}  // namespace

std::vector<Int> hash_table_row(const RowRequest& request) {
  const IntRange& limits = request.limits;
  if (request.count < 16 || limits.width() < 256) return {};
  if (request.variant % 9 == 1) {
    // For a table of the row's running sums.
    const Int size = plan_for_growth(static_cast<Int>(request.count), kHuge, true).modulus;
    return std::vector(limits.holds(size) ? request.count : 0, size);
  }
  const KeyPlan plan = plan_keys(request);
  if (plan.different < 2 || plan.modulus < 2) return {};
  // A negative key has another remainder once it is unsigned.
  const Int start = limits.least < 0 && limits.most > plan.modulus ? 0 : limits.least;
  const Int least = clamp_to(start + excess_of(-Wide{start}, plan.modulus, 0), start, limits.most);
  std::vector<Int> keys;
  for (Int key = limits.most; std::ssize(keys) < plan.plain && key > least; --key) {
    if ((key - least) % plan.modulus != 0) keys.push_back(key);
  }
  const std::size_t plain = keys.size();
  const std::size_t different = request.is_distinct ? request.count : plan.different;
  for (Int offset = 0; keys.size() < different && offset < plan.modulus; ++offset) {
    for (Wide key = least + offset; key <= limits.most && keys.size() < different;
         key += plan.modulus)
      keys.push_back(static_cast<Int>(key));
  }
  for (std::size_t i = plain; i < keys.size() && keys.size() < request.count; ++i)
    keys.push_back(keys[i]);
  return keys;
}

}  // namespace judge::input

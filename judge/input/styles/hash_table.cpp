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

/// A table has so many buckets while it holds up to so many keys.
struct Stage {
  Int buckets = 0;
  Int keys = 0;
};

std::vector<Stage> usual_stages() {
  std::vector<Stage> stages;
  stages.reserve(kBucketCounts.size());
  for (const Int size : kBucketCounts) stages.push_back({size, size});
  return stages;
}

/// Those of a table that was told to reserve room, and then to fill only a part of its buckets.
std::vector<Stage> stages_after_reserve(Int reserved, Int spread, Int count) {
  std::unordered_set<Int> table;
  table.reserve(static_cast<std::size_t>(std::min<Int>(reserved, 1 << 22)));
  table.max_load_factor(1.0F / static_cast<float>(spread));
  std::vector<Stage> stages{{1, 0}};
  for (Int key = 0; key < count; ++key) {
    table.insert(key);
    if (stages.back().buckets != static_cast<Int>(table.bucket_count()))
      stages.push_back({static_cast<Int>(table.bucket_count())});
    stages.back().keys = key + 1;
  }
  return stages;
}

struct KeyPlan {
  Int modulus = 1;
  Int plain = 0;      // keys that only make the table grow to its size
  Int different = 0;  // keys in all; the rest of the row repeats those that collide
};

/// The size of a growing table at which these keys can cost most.
KeyPlan plan_for_growth(const std::vector<Stage>& stages, Int count, Wide width, bool is_distinct) {
  KeyPlan best{1, 0, count};
  Wide most_cost = 0;
  for (std::size_t i = 1; i < stages.size() && stages[i - 1].keys < count; ++i) {
    const Int size = stages[i].buckets;
    const Int needed = stages[i - 1].keys + 1;
    const Int most = std::min(stages[i].keys, count);
    const Int chain = clamp_to(width / size, 0, most);
    const Wide cost = Wide{(is_distinct ? most : count) - needed} * chain;
    if (cost <= most_cost) continue;
    most_cost = cost;
    best = {size, std::max<Int>(needed - chain + 1, 0), std::max(needed, chain - 1)};
  }
  return best;
}

KeyPlan plan_keys(const RowRequest& request) {
  const auto count = static_cast<Int>(request.count);
  const unsigned kind = request.variant % 9;
  const Wide width = request.limits.width();
  const auto plan = [&](const std::vector<Stage>& stages) {
    return plan_for_growth(stages, count, width, request.is_distinct);
  };
  if (kind == 0) return plan(usual_stages());
  if (kind == 2)
    return plan({{1, 0},
                 {static_cast<Int>(std::bit_floor(
                      static_cast<std::uint64_t>(clamp_to(8 * width / count, 1, Int{1} << 32)))),
                  count}});
  if (kind < 5) return plan(stages_after_reserve(count * (kind - 2), 1, count));
  std::vector<Int> sizes;
  std::ranges::copy_if(request.dictionary.numbers, std::back_inserter(sizes),
                       [&](Int size) { return size >= 64 && size < width / 16; });
  if (sizes.empty()) return {};
  const Int size = sizes[(request.variant / 9 * 2 + (kind == 6 ? 1 : 0)) % sizes.size()];
  return plan(kind < 7 ? std::vector<Stage>{{1, 0}, {size, count}}
                       : stages_after_reserve(size, kind == 7 ? 1 : 4, count));
}

}  // namespace

std::vector<Int> hash_table_row(const RowRequest& request) {
  const IntRange& limits = request.limits;
  if (request.count < 16 || limits.width() < 256) return {};
  if (request.variant % 9 == 1) {
    // For a table of the row's running sums.
    const Int size =
        plan_for_growth(usual_stages(), static_cast<Int>(request.count), kHuge, true).modulus;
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

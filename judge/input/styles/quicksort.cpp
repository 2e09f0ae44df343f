// Orders in which quicksort's pivot is always the least or the greatest of what is left. Each
// variant follows one common way of choosing the pivot and of partitioning, in which such a pivot
// moves only an element or two.

#include <deque>
#include <numeric>

#include "input/arithmetic.hpp"
#include "input/styles/styles.hpp"

namespace judge::input {
namespace {

enum class Partition {
  kToFront,
  kToBack,
  kMedianHoare,
  kStable,
  kMedianLomuto,
  kMedianSedgewick,
  kMedianStable
};

/// What rand() of the GNU C library gives if it is never seeded.
class UnseededRand {
 public:
  UnseededRand() {
    while (state_.size() < 31)
      state_.push_back(static_cast<std::uint32_t>(multiply_mod(16807, state_.back(), 2147483647)));
    while (state_.size() < 34) state_.push_back(state_[state_.size() - 31]);
    while (state_.size() < 344) next();
  }

  std::size_t next() {
    state_.push_back(state_[state_.size() - 31] + state_[state_.size() - 3]);
    return state_.back() / 2;
  }

 private:
  std::vector<std::uint32_t> state_{1};
};

/// The places of the elements, from the least to the greatest, for a partition that keeps order.
std::vector<std::size_t> stable_order(std::size_t count, bool takes_median, std::size_t rounding) {
  std::vector<std::size_t> order;
  std::deque<std::size_t> left;  // up to the middle
  for (std::size_t next = 0; order.size() < count;) {
    while (left.size() <= (count - order.size() - 1 + rounding) / 2) left.push_back(next++);
    if (takes_median && left.size() > 1) {
      order.push_back(left.front());
      left.pop_front();
    }
    order.push_back(left.back());
    left.pop_back();
  }
  return order;
}

/// The same for one that swaps. `pivot` gives an offset for a number of elements.
template <typename Pivot>
std::vector<std::size_t> swapped_order(std::size_t count, Partition partition, const Pivot& pivot) {
  std::vector<std::size_t> at(count);
  std::iota(at.begin(), at.end(), 0);
  for (std::size_t first = 0, last = count - 1; first + 3 < last;) {
    std::size_t chosen = first + pivot(last - first + 1);
    if (partition == Partition::kToBack) {
      std::swap(at[chosen], at[last--]);
      continue;
    }
    if (partition == Partition::kMedianLomuto || partition == Partition::kMedianSedgewick) {
      const std::size_t parked = partition == Partition::kMedianLomuto ? last : last - 1;
      std::swap(at[chosen], at[parked]);
      chosen = parked;
    }
    if (partition != Partition::kToFront) ++first;  // past the least of the three
    std::swap(at[chosen], at[first++]);
  }
  return at;
}

}  // namespace

std::vector<Int> quicksort_row(const RowRequest& request) {
  const std::size_t count = request.count;
  if (count < 16 || request.limits.width() < 16) return {};
  const unsigned variant = request.variant % 16;
  const auto partition = static_cast<Partition>(variant % 7);
  const std::size_t rounding = variant / 7;  // of the middle; the last two variants use rand()
  UnseededRand rand;
  const std::vector<std::size_t> order =
      partition == Partition::kStable || partition == Partition::kMedianStable
          ? stable_order(count, partition == Partition::kMedianStable, 1 - rounding)
          : swapped_order(count, partition, [&](std::size_t size) {
              return rounding == 2 ? rand.next() % size : (size - 1 + rounding) / 2;
            });
  const Wide span = std::min<Wide>(request.limits.width(), count);
  std::vector<Int> row(count);
  for (std::size_t rank = 0; rank < count; ++rank)
    row[order[rank]] = static_cast<Int>(request.limits.least + span * rank / count);
  return row;
}

}  // namespace judge::input

#include "input/seen_set.hpp"

#include "input/random.hpp"

namespace judge::input {

SeenSet::SeenSet(const IntRange& limits, std::uint64_t expected) : first_bit_(limits.least) {
  if (limits.width() <= Wide{expected} * 64) bits_.resize(static_cast<std::size_t>(limits.width()));
}

bool SeenSet::insert(Int number) {
  if (bits_.empty()) return insert(std::span(&number, 1));
  auto bit = bits_[number - first_bit_];
  if (bit) return false;
  bit = true;
  return true;
}

bool SeenSet::insert(std::span<const Int> tuple) {
  if (count_ >= cells_.size() / 2) grow();
  std::uint64_t mixed = 0;
  for (const Int number : tuple) mixed = scramble(mixed + number + 1);
  const auto hash = static_cast<std::uint32_t>(mixed);
  const std::size_t mask = cells_.size() - 1;
  std::size_t at = hash & mask;
  for (; cells_[at].place != 0; at = (at + 1) & mask) {
    const Int* other = tuples_.data() + (cells_[at].place - 1) * tuple.size();
    if (cells_[at].hash == hash && std::equal(tuple.begin(), tuple.end(), other)) return false;
  }
  for (const Int number : tuple) tuples_.push_back(number);
  cells_[at] = {hash, ++count_};
  return true;
}

void SeenSet::grow() {
  std::vector<Cell> larger(std::max<std::size_t>(16, 4 * cells_.size()));
  const std::size_t mask = larger.size() - 1;
  for (const Cell& cell : cells_) {
    if (cell.place == 0) continue;
    std::size_t at = cell.hash & mask;
    while (larger[at].place != 0) at = (at + 1) & mask;
    larger[at] = cell;
  }
  cells_ = std::move(larger);
}

}  // namespace judge::input

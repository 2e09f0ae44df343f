// Keys that fill every slot that CPython's dict or set would try for one more key, and then that
// key again and again. An integer is its own hash, so a key below the table's size takes that slot.

#include "input/styles/styles.hpp"

namespace judge::input {

std::vector<Int> python_dict_row(const RowRequest& request) {
  const bool is_set = request.variant % 2 == 1;
  const IntRange& limits = request.limits;
  const auto keys_in = [&](std::uint64_t size) {
    return is_set ? (size - 1) * 3 / 5 - 2 : size * 2 / 3 - 2;
  };
  // The largest table that leaves a third of the row for the last key. A small set grows fourfold.
  std::uint64_t size = 0;
  for (std::uint64_t next = 32; 3 * keys_in(next) <= 2 * request.count && next < limits.width();
       next *= is_set && next < 131072 ? 4 : 2)
    size = next;
  if (size == 0 || request.is_distinct || limits.most <= static_cast<Int>(size)) return {};
  const Int least = std::max<Int>(limits.least, 0);
  const auto key_for = [&](std::uint64_t slot) {
    return least + static_cast<Int>(excess_of(slot, size, least));
  };
  const Int victim = limits.most;
  std::vector<Int> keys;
  std::vector<bool> is_taken(size);
  auto perturbation = static_cast<std::uint64_t>(victim);
  for (std::uint64_t slot = perturbation % size; keys.size() < keys_in(size);) {
    // A set tries the next nine slots too.
    const std::uint64_t last = is_set && slot + 9 < size ? slot + 9 : slot;
    for (std::uint64_t tried = slot; tried <= last && keys.size() < keys_in(size); ++tried) {
      if (!is_taken[tried]) keys.push_back(key_for(tried));
      is_taken[tried] = true;
    }
    perturbation >>= 5;
    slot = (5 * slot + 1 + perturbation) % size;
  }
  keys.resize(request.count, victim);
  return keys;
}

}  // namespace judge::input

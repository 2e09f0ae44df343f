#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace testdata {

// SplitMix64. The standard distributions and std::shuffle differ between libraries, which would
// change the tests from one machine to the next.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  int below(int bound) { return static_cast<int>(index_below(static_cast<std::size_t>(bound))); }

  template <typename Item>
  Item pick(const std::vector<Item>& items) {
    return items[index_below(items.size())];
  }

  template <typename Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t count = items.size(); count > 1; --count) {
      std::swap(items[count - 1], items[index_below(count)]);
    }
  }

 private:
  std::size_t index_below(std::size_t bound) {
    state_ += 0x9e3779b97f4a7c15U;
    std::uint64_t bits = state_;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return static_cast<std::size_t>((bits ^ (bits >> 31U)) % bound);
  }

  std::uint64_t state_;
};

}  // namespace testdata

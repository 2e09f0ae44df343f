#pragma once

#include "input/description.hpp"

namespace judge::input {

/// What one input reached of one range.
struct Tally {
  Int least = kMostInt;
  Int most = kLeastInt;
  // A bit for each of the first 64 bounds that a value met.
  std::uint64_t met_least = 0;
  std::uint64_t met_most = 0;
  std::vector<bool> options;

  void note(const Range& range, const IntRange& limits, Int number, const Slots& slots) {
    least = std::min(least, number);
    most = std::max(most, number);
    if (number == limits.least) note_bounds(range.least, number, slots, met_least);
    if (number == limits.most) note_bounds(range.most, number, slots, met_most);
  }

 private:
  static void note_bounds(const std::vector<Bound>& bounds, Int number, const Slots& slots,
                          std::uint64_t& met) {
    for (std::size_t i = 0; i < std::min<std::size_t>(bounds.size(), 64); ++i) {
      if (evaluate(bounds[i].expression, slots) == number) met |= std::uint64_t{1} << i;
    }
  }
};

/// Adds the tallies of a valid input, which go by range, to `seen`.
void record_tallies(const InputDescription& description, const std::vector<Tally>& tallies,
                    Coverage& seen);

}  // namespace judge::input

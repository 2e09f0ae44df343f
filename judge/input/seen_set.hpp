#pragma once

#include <span>
#include <vector>

#include "input/description.hpp"

namespace judge::input {

/// Remembers tuples of one length, to find those that come twice. It grows with what it is given,
/// never with what an input only declares.
class SeenSet {
 public:
  SeenSet() = default;

  /// For single numbers within `limits`: a bit each, if that is no waste for `expected` of them.
  SeenSet(const IntRange& limits, std::uint64_t expected);

  /// Returns whether it is new.
  bool insert(std::span<const Int> tuple);
  bool insert(Int number);

 private:
  struct Cell {
    std::uint32_t hash = 0;
    std::uint32_t place = 0;  // of its tuple, from 1; 0 if the cell is free
  };

  void grow();

  std::vector<Cell> cells_;
  std::vector<Int> tuples_;
  std::uint32_t count_ = 0;
  std::vector<bool> bits_;
  Int first_bit_ = 0;
};

}  // namespace judge::input

#pragma once

// An input as a tree of values, which can be changed and printed again.
//
// The tree mirrors the description, so code that changes it walks both side by side. It holds no
// size twice: the printer writes as many elements as it finds. To drop an element, row, vertex or
// round, erase it, lower the value in the slot that the node's size names, and validate the result.

#include <optional>

#include "input/description.hpp"

namespace judge::input {

struct Element {
  Int number = 0;       // an integer, a scaled real, a vertex, or the index of an option
  int decimals = 0;     // as written
  std::u32string text;  // a string, or a row of a grid
  IntRange limits;      // of the number or the length, where it was read
  Int depth = 0;        // in a TreeNode; any depths make a tree
};

struct Value;

/// One value for each node of a sequence, line ends included.
using Record = std::vector<Value>;

struct Value {
  std::vector<Element> elements;  // row by row; for a graph, the two ends of each edge
  std::size_t rows = 0;           // of a matrix
  std::vector<Record> records;    // rounds, the weights of each edge, or what follows a choice
};

/// Nothing if the input is not valid. A function's sizes are there too, though never printed.
[[nodiscard]] std::optional<Record> parse_input(const InputDescription& description,
                                                std::string_view text);

/// Does not check the values. A function's arguments come out as JSON without spaces.
[[nodiscard]] std::string print_input(const InputDescription& description, const Record& values);

}  // namespace judge::input

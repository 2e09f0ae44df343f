#pragma once

#include <string>

#include "input/description.hpp"

namespace judge::input {

/// Writes values with the right separators between them, as text or as a function's arguments.
class Printer {
 public:
  explicit Printer(const InputDescription& description);

  /// Calls `print` for a node, and puts what it prints where that node belongs.
  template <typename Print>
  void place(const Node& node, const Print& print) {
    if (node.argument) rewind({});
    if (node.is_map_key && !node.is_quoted) open('"');
    print();
    if (node.is_map_key) end_map_key(node);
    if (node.argument) keep_argument(*node.argument);
  }

  /// Lays out a single value, a row or a block, and calls `print` with the place of each cell.
  template <typename Print>
  void cells(const Node& node, std::size_t rows, std::size_t columns, const Print& print) {
    if (node.is_single()) return print(0);
    const bool is_matrix = node.sizes.size() == 2;
    open();
    for (std::size_t row = 0; row < rows; ++row) {
      if (is_matrix) open();
      for (std::size_t column = 0; column < columns; ++column) print(row * columns + column);
      if (is_matrix) close();
      if (node.is_block) end_line();
    }
    close();
  }

  void integer(Int number);

  /// An integer, an option by its index, or a real with this many decimals.
  void number(const Node& node, Int number, int decimals);
  void string(const Node& node, std::u32string_view text);
  void binary_tree(const std::vector<Int>& numbers, const std::vector<Int>& depths);

  /// The brackets of JSON; nothing in text.
  void open(char bracket = '[');
  void close(char bracket = ']');
  void end_line();
  void begin_repeat(const Node& node) { open(node.is_map ? '{' : '['); }
  void end_repeat(const Node& node);

  struct Mark {
    std::size_t size = 0;
    bool is_fresh = true;
  };
  [[nodiscard]] Mark mark() const { return {text_.size(), is_fresh_}; }
  void rewind(const Mark& mark);

  [[nodiscard]] std::string finish();

 private:
  void separate();
  void quoted(std::u32string_view text);
  void end_map_key(const Node& node);
  void keep_argument(std::size_t argument);
  void end_call();

  bool is_json_;
  bool is_fresh_ = true;
  std::string text_;                    // in JSON, only the argument at hand
  std::vector<std::string> arguments_;  // of the call at hand
  std::string called_;                  // of a class: the two lines so far
  std::string calls_;
};

}  // namespace judge::input

#pragma once

#include <string>

#include "input/description.hpp"

namespace judge::input {

/// Writes values with the right separators between them, as text or as a function's arguments.
class Printer {
 public:
  explicit Printer(const InputDescription& description);

  /// Prints one of the description's outermost nodes by calling `print`.
  template <typename Print>
  void outermost(const Node& node, const Print& print) {
    print();
    if (!is_json_) return;
    if (node.argument) arguments_[*node.argument] = text_ + '\n';
    rewind({});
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
  void string(std::string_view text);

  /// The brackets of a JSON array; nothing in text.
  void open();
  void close();
  void end_line();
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

  bool is_json_;
  bool is_fresh_ = true;
  std::string text_;
  std::vector<std::string> arguments_;
};

}  // namespace judge::input

#pragma once

// Reads an input once, front to back, checking each value as it comes. Text and JSON differ only
// in what stands between the values, so one parser reads both. Where a method takes a pointer to
// fill, null means that the input is only being validated.

#include <string>
#include <unordered_map>

#include "input/coverage.hpp"
#include "input/scanner.hpp"
#include "input/seen_set.hpp"
#include "input/values.hpp"

namespace judge::input {

class InputParser {
 public:
  InputParser(const InputDescription& description, const Source& source);

  [[nodiscard]] std::optional<InputFault> parse(Record* values, Coverage* seen);

 private:
  struct Fault {
    std::uint64_t offset;
    std::string value;
    std::string message;
  };

  using Offsets = std::vector<std::uint64_t>;

  /// What the elements of one row or block share.
  struct Row {
    IntRange limits;
    SeenSet seen;
    std::optional<Int> previous;
    std::string previous_text;
    std::vector<Int> symbols;  // how often each byte came, if that matters
  };

  // The structure, in parser.cpp.
  void read_sequence(const Sequence& nodes, Record* values);
  void read_node(const Node& node, Value* value);
  void read_cells(const Node& node, Value* value);
  void read_repeat(const Node& node, Value* value);
  void read_map_key(const Node& node, Value* value);
  void check_total(const Total& total, Wide sum, std::uint64_t offset);
  void end_line();
  void expect_json(char sign);
  bool has_next(const Node& node, bool counts_lines);

  static Record* next_record(Value* value) {
    return value != nullptr ? &value->records.emplace_back() : nullptr;
  }

  void separate() {
    if (is_json_) scanner_.skip_blanks();
    if (!is_fresh_ && !scanner_.take(is_json_ ? ',' : ' ')) fail_to_find("");
    if (is_json_) scanner_.skip_blanks();
    is_fresh_ = false;
    token_ = scanner_.offset();
  }

  void open(char bracket = '[') {
    if (!is_json_) return;
    separate();
    expect_json(bracket);
    is_fresh_ = true;
  }

  void close(char bracket = ']') {
    if (!is_json_) return;
    expect_json(bracket);
    is_fresh_ = false;
  }

  /// Calls `read` with 0, 1, ... for each element along an axis, and returns how many there were.
  /// Integers that need only be within `fast_path` mostly bypass `read`.
  template <typename Read>
  Int read_list(const Node& node, std::size_t axis, const Read& read,
                const IntRange* fast_path = nullptr);

  // Single values, in parser_values.cpp.
  void read_single(const Node& node, Value* value);
  void read_element(const Node& node, Row& row, Value* value);
  Int read_integer();
  Int skip_valid_integers(const Node& node, const IntRange& limits, Int most);
  Int read_real(const Node& node, int& decimals);
  Int read_number(const Node& node, const IntRange& limits, int& decimals);
  Int read_option(const Node& node);
  Int accept_option(const Node& node, std::string_view word);
  bool read_quoted_word();
  void check_order(const Node& node, Row& row, Int number);
  Int number_for_text();

  // Strings, in parser_strings.cpp.
  Int read_string(const Node& node, const IntRange& limits, bool keeps_text,
                  std::vector<Int>& symbols);
  Int read_text(const Node& node, bool keeps_text, std::vector<Int>& symbols);
  Int read_spelt_text(const Node& node, bool keeps_text, std::vector<Int>& symbols);
  Int read_characters(const Node& node, bool keeps_text, std::vector<Int>& symbols);
  void check_symbols(const Node& node, const std::vector<Int>& symbols, std::uint64_t offset);

  // A TreeNode, in parser_binary_tree.cpp.
  struct TreeEntry;
  void read_binary_tree(const Node& node, Value* value);
  std::vector<TreeEntry> read_level_order(const Node& node, const IntRange& limits);

  // Graphs, in parser_graph.cpp.
  void read_graph(const Node& node, Value* value);
  Int read_vertex(const IntRange& limits);

  // The arguments of a function, in parser_arguments.cpp.
  void read_arguments(Record* values);
  void read_argument(const Node& node, const Offsets& arguments, Value* value);
  Offsets find_lines(const std::vector<std::string>& names);
  Offsets find_elements(std::size_t count, const std::string& called);
  void infer_size(const Node& node, const Offsets& arguments, Value* value);

  // The calls of a class, in parser_calls.cpp.
  void read_calls(Record* values);
  void read_called_names();
  Int read_call(const Node& node, Record* values);

  // Faults, in parser_faults.cpp.
  [[nodiscard]] std::string name() const;
  std::string found();
  [[noreturn]] void fail(std::uint64_t offset, std::string message) const;
  [[noreturn]] void fail_to_find(std::string_view what);
  [[noreturn]] void fail_token(std::string_view rule);
  [[noreturn]] void fail_size(const Node& node, std::size_t axis, Int count, bool is_more);
  [[noreturn]] void fail_range(const std::string& label, const Range& range, Wide number,
                               std::uint64_t offset) const;

  /// Returns whether the number is within its limits, and tallies it.
  bool accept(const Range& range, const IntRange& limits, Int number) {
    if (!limits.holds(number)) return false;
    if (!tallies_.empty() && !range.exact) tallies_[range.id].note(range, limits, number, slots_);
    return true;
  }

  const InputDescription& description_;
  Scanner scanner_;
  bool is_json_;
  bool is_fresh_ = true;     // nothing is yet on this line, or in this array
  std::uint64_t token_ = 0;  // where the last value began
  const Node* node_ = nullptr;
  std::vector<Int> indices_;  // of the rounds and elements around the value, from 0
  Slots slots_;
  Int empty_rounds_ = 0;
  std::vector<Tally> tallies_;
  std::string text_;  // of the last string, if it was kept
  std::unordered_map<std::string, Int> numbers_for_texts_;
  std::vector<std::pair<std::string, std::uint64_t>> called_;  // each name, and where it stands
  std::size_t calls_read_ = 0;
  Int items_ = 0;  // that the calls so far have left in the object
};

template <typename Read>
Int InputParser::read_list(const Node& node, std::size_t axis, const Read& read,
                           const IntRange* fast_path) {
  const Range& size = node.sizes[axis];
  const IntRange limits = limits_of(size, slots_);
  const bool counts_lines = node.is_block && axis == 0;
  const bool has_own_end = is_json_ || !size.exact || node.terminator;
  if (size.exact && (limits.width() != 1 || limits.least < 0)) {
    fail_range(size_label(node, axis, name()), size, evaluate(*size.exact, slots_),
               scanner_.offset());
  }
  // The calls share an array with the constructor's arguments.
  if (!node.is_calls) open(node.is_map ? '{' : '[');
  indices_.push_back(0);
  Int count = 0;
  for (; has_own_end ? has_next(node, counts_lines) : count < limits.most; ++count) {
    if (count >= limits.most) fail_size(node, axis, count, true);
    const std::uint64_t start = scanner_.offset();
    indices_.back() = count;
    if (axis == 0) slots_[node.index_slot()] = count + 1;
    node_ = &node;
    read(count);
    if (fast_path != nullptr)
      count += skip_valid_integers(node, *fast_path, limits.most - count - 1);
    // There may be 10^18 rounds that hold nothing. After so many, the rest are taken to be alike.
    constexpr Int kMostEmptyRounds = 1'000'000;
    if (scanner_.offset() == start && ++empty_rounds_ > kMostEmptyRounds) {
      if (has_own_end) fail_size(node, axis, limits.most, true);
      count = limits.most;
      break;
    }
  }
  if (!accept(size, limits, count)) fail_size(node, axis, count, false);
  indices_.pop_back();
  node_ = &node;
  close(node.is_map ? '}' : ']');
  if (axis == 0) slots_[node.slot] = count;
  return count;
}

}  // namespace judge::input

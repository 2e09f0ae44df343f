#include "input/parser.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "input/polygon.hpp"

namespace judge::input {

InputParser::InputParser(const InputDescription& description, const Source& source)
    : description_(description),
      scanner_(source),
      is_json_(description.function.has_value()),
      slots_(description.slot_count) {}

std::optional<InputFault> InputParser::parse(Record* values, Coverage* seen) {
  if (seen != nullptr) tallies_.resize(description_.range_count);
  Fault fault{};
  try {
    if (!is_json_) {
      read_sequence(description_.nodes, values);
    } else {
      description_.function->is_class() ? read_calls(values) : read_arguments(values);
    }
    node_ = nullptr;
    if (!is_json_ && scanner_.peek() != Scanner::kEnd) fail_to_find("the end of the input");
    if (seen != nullptr) record_tallies(description_, tallies_, *seen);
    return std::nullopt;
  } catch (const Fault& thrown) {
    fault = thrown;
  } catch (const UndefinedBound& error) {
    fault = {scanner_.offset(), name(), fmt::format("for {}, {}", name(), error.what())};
  }
  const auto [line, column] = scanner_.locate(fault.offset);
  return InputFault{line, column, fault.value, fault.message};
}

void InputParser::read_sequence(const Sequence& nodes, Record* values) {
  if (values != nullptr) values->reserve(nodes.size());
  for (const Node& node : nodes) {
    read_node(node, values != nullptr ? &values->emplace_back() : nullptr);
  }
}

void InputParser::read_node(const Node& node, Value* value) {
  if (node.kind == NodeKind::kLineEnd) return end_line();
  node_ = &node;
  if (node.is_map_key) return read_map_key(node, value);
  if (node.tree_shape) return read_binary_tree(node, value);
  if (node.is_single()) return read_single(node, value);
  if (node.kind == NodeKind::kRepeat) return read_repeat(node, value);
  if (node.kind == NodeKind::kGraph) return read_graph(node, value);
  read_cells(node, value);
}

/// JSON has a key in quotes even if it is a number.
void InputParser::read_map_key(const Node& node, Value* value) {
  if (!node.is_quoted) open('"');
  read_single(node, value);
  if (!node.is_quoted) close('"');
  expect_json(':');
  is_fresh_ = true;
}

void InputParser::end_line() {
  if (is_json_) return;
  if (!scanner_.take('\n')) {
    if (is_fresh_) fail_to_find("an empty line");
    fail_to_find("a line feed after " + name());
  }
  is_fresh_ = true;
}

void InputParser::expect_json(char sign) {
  scanner_.skip_blanks();
  if (!scanner_.take(sign)) fail_to_find(fmt::format("\"{}\" for {}", sign, name()));
}

bool InputParser::has_next(const Node& node, bool counts_lines) {
  if (is_json_) scanner_.skip_blanks();
  const int next = scanner_.peek();
  if (node.terminator) {
    const std::string& last = *node.terminator;
    const std::string_view ahead = scanner_.ahead();
    if (next == Scanner::kEnd) fail_to_find("the closing line " + quote(last));
    return !ahead.starts_with(last) || (ahead.size() > last.size() && ahead[last.size()] != '\n');
  }
  if (next == Scanner::kEnd) return false;
  return is_json_ ? next != ']' && next != '}' && next != '\n' : counts_lines || next != '\n';
}

void InputParser::read_cells(const Node& node, Value* value) {
  const std::uint64_t start = scanner_.offset();
  Row row;
  if (!node.has_index) row.limits = limits_of(node.range, slots_);
  if (!node.symbol_counts.empty()) row.symbols.resize(256);
  if (node.distinct && node.kind == NodeKind::kInt && !node.has_index) {
    const auto declared = static_cast<std::uint64_t>(limits_of(node.sizes[0], slots_).least);
    row.seen = SeenSet(row.limits, std::min(declared, (scanner_.size() - start) / 2));
  }
  const auto read_cell = [&](Int /*place*/) { read_element(node, row, value); };
  const bool is_plain = node.kind == NodeKind::kInt && value == nullptr && !node.has_index &&
                        !node.distinct && node.order == Order::kAny && node.excluded.empty() &&
                        !node.modulus && !node.keeps_row;
  slots_.rows[node.slot] = {};
  const IntRange* fast_path = is_plain ? &row.limits : nullptr;
  Int width = 0;
  const auto read_outer = [&](Int place) {
    const std::uint64_t row_start = scanner_.offset();
    Int columns = 0;
    if (node.sizes.size() == 2) {
      columns = read_list(node, 1, read_cell, fast_path);
    } else {
      read_cell(place);
      if (node.is_grid) columns = *row.previous;
    }
    if (place > 0 && columns != width) {
      fail(row_start, fmt::format("the width of {} is {}, but must be {} as in the first row",
                                  name(), columns, width));
    }
    width = columns;
    if (node.is_block) end_line();
  };
  const Int rows = read_list(node, 0, read_outer, node.is_block ? nullptr : fast_path);
  if (value != nullptr) value->rows = rows;
  check_symbols(node, row.symbols, start);
  for (const Total& total : node.totals) check_total(total, slots_.rows[node.slot].sum, start);
}

void InputParser::check_total(const Total& total, Wide sum, std::uint64_t offset) {
  const bool fits = sum >= kLeastInt && sum <= kMostInt;
  if (fits && accept(total.range, limits_of(total.range, slots_), static_cast<Int>(sum))) return;
  throw Fault{offset, total.term.text,
              fmt::format("the total of {} comes to {}, but must be {}", total.term.text,
                          show_number(sum), broken_rule(total.range, sum, 0, slots_))};
}

void InputParser::read_repeat(const Node& node, Value* value) {
  std::vector<Wide> sums(node.totals.size());
  std::vector<IntRange> limits;
  limits.reserve(sums.size());
  for (const Total& total : node.totals) limits.push_back(limits_of(total.range, slots_));
  std::vector<std::uint64_t> culprits(sums.size());  // the round that took each sum over
  SeenSet seen;
  std::vector<Int> key;
  std::vector<Point> corners;
  const std::uint64_t first_round = scanner_.offset();
  read_list(node, 0, [&](Int /*round*/) {
    const std::uint64_t start = scanner_.offset();
    if (node.is_tuple) open();
    read_sequence(node.body, next_record(value));
    node_ = &node;
    if (node.is_tuple) close();
    for (std::size_t i = 0; i < sums.size(); ++i) {
      const Wide term = evaluate(node.totals[i].term.expression, slots_);
      if (sums[i] <= limits[i].most) culprits[i] = start;
      sums[i] = apply(Expression::Op::kAdd, sums[i], term);
    }
    key.clear();
    for (const std::size_t slot : node.key_slots) key.push_back(slots_[slot]);
    if (!key.empty() && !seen.insert(key)) {
      fail(start,
           name() + (node.is_map ? " has the same key as an earlier entry"
                                 : " is the same as an earlier round, but they must be distinct"));
    }
    if (node.polygon) corners.push_back({key[0], key[1]});
  });
  for (std::size_t i = 0; i < sums.size(); ++i) check_total(node.totals[i], sums[i], culprits[i]);
  if (const auto fault = node.polygon ? find_polygon_fault(*node.polygon, corners) : std::nullopt)
    fail(first_round, name() + ' ' + *fault);
  if (node.terminator) {
    scanner_.skip(node.terminator->size());
    is_fresh_ = false;
    end_line();
  }
}

std::optional<Record> parse_input(const InputDescription& description, std::string_view text) {
  Record values;
  if (InputParser(description, {.text = text}).parse(&values, nullptr)) return std::nullopt;
  return values;
}

std::optional<InputFault> find_input_fault(const Description& description, const Fd& input,
                                           Coverage* seen) {
  return InputParser(*description, {.file = &input}).parse(nullptr, seen);
}

std::optional<InputFault> find_input_fault(const Description& description, std::string_view input,
                                           Coverage* seen) {
  return InputParser(*description, {.text = input}).parse(nullptr, seen);
}

}  // namespace judge::input

// A function's input does not state its sizes, and its arguments may come in another order than
// the description's. So the parser finds the lines first, and measures arrays ahead of reading
// them.

#include <fmt/core.h>

#include "input/parser.hpp"

namespace judge::input {
namespace {

constexpr Int kLongestLength = Int{1} << 48;

/// From just after its opening quote. Leaves the scanner past the string.
Int measure_string(Scanner& scanner) {
  Int length = 0;
  while (scanner.take_json_character() != Scanner::kEnd) ++length;
  scanner.take('"');
  return length;
}

/// From just after its opening bracket. Whether it is well formed shows later.
Int measure_array(Scanner& scanner) {
  scanner.skip_blanks();
  if (scanner.peek() == ']') return 0;
  Int length = 1;
  Int depth = 1;
  for (int next = scanner.peek(); depth > 0 && next != '\n' && next != Scanner::kEnd;
       next = scanner.peek()) {
    scanner.skip();
    if (next == ',' && depth == 1) ++length;
    if (next == '[') ++depth;
    if (next == ']') --depth;
    if (next == '"') measure_string(scanner);
  }
  return length;
}

/// The length of the first array or string that lies `depth` arrays deep, if there is one.
std::optional<Int> measure(Scanner& scanner, std::size_t depth) {
  for (scanner.skip_blanks(); depth > 0; --depth, scanner.skip_blanks()) {
    if (!scanner.take('[')) return std::nullopt;
  }
  if (scanner.take('"')) return measure_string(scanner);
  if (scanner.take('[')) return measure_array(scanner);
  return std::nullopt;
}

/// Sets the slot to the least number, from `least` up, at which `size` reaches `length`.
void solve(const Expression& size, Int length, Int least, std::size_t slot,
           std::vector<Int>& slots) {
  slots[slot] = least;
  if (evaluate(size, slots) == length) return;
  IntRange open{0, kLongestLength};
  while (open.least < open.most) {
    const Int middle = slots[slot] = open.least + (open.most - open.least) / 2;
    open = evaluate(size, slots) < length ? IntRange{middle + 1, open.most}
                                          : IntRange{open.least, middle};
  }
  slots[slot] = open.least;
}

}  // namespace

std::vector<std::uint64_t> InputParser::find_lines() {
  const auto& arguments = description_.function->arguments;
  std::vector<std::uint64_t> lines;
  do {
    scanner_.skip_blanks();
    if (scanner_.peek() == '\n' || scanner_.peek() == Scanner::kEnd) continue;
    if (lines.size() == arguments.size()) fail_to_find("the end of the input");
    lines.push_back(scanner_.offset());
  } while (scanner_.skip_line());
  if (lines.size() < arguments.size()) {
    const std::string& missing = arguments[lines.size()].name;
    throw Fault{scanner_.offset(), missing,
                "expected a line for " + missing + ", found the end of the input"};
  }
  return lines;
}

void InputParser::infer_size(const Node& node, const std::vector<std::uint64_t>& lines,
                             Value* value) {
  const IntRange limits = limits_of(node.range, slots_);
  const Int& size = slots_[node.slot] = limits.least;  // which stands if an empty array hides it
  for (const SizeSource& where : node.size_sources) {
    token_ = lines[where.argument];
    scanner_.seek(token_);
    if (const auto length = measure(scanner_, where.depth)) {
      solve(where.size, *length, limits.least, node.slot, slots_);
      break;
    }
  }
  if (!accept(node.range, limits, size)) fail_range(name(), node.range, size, token_);
  for (const Bound& bound : node.excluded) {
    if (evaluate(bound.expression, slots_) != size) continue;
    fail(token_, fmt::format("{} is {}, but must differ from {}", name(), size, bound.text));
  }
  if (value != nullptr) value->elements.push_back({.number = size, .limits = limits});
}

void InputParser::read_arguments(Record* values) {
  const std::vector<std::uint64_t> lines = find_lines();
  for (const Node& node : description_.nodes) {
    Value* value = values != nullptr ? &values->emplace_back() : nullptr;
    node_ = &node;
    if (!node.argument) {
      infer_size(node, lines, value);
      continue;
    }
    scanner_.seek(lines[*node.argument]);
    is_fresh_ = true;
    read_node(node, value);
    scanner_.skip_blanks();
    if (scanner_.peek() != '\n' && scanner_.peek() != Scanner::kEnd) {
      fail_to_find("a line feed after " + name());
    }
  }
}

}  // namespace judge::input

// A function's input does not state its sizes, and its arguments may come in another order than
// the description's. So the parser finds the lines first, and measures arrays ahead of reading
// them.

#include <fmt/core.h>

#include "base/text.hpp"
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

/// Moves to the comma or bracket after a value. Whether that is well formed shows later.
void skip_value(Scanner& scanner) {
  Int depth = 0;
  for (int next = scanner.peek(); next != '\n' && next != Scanner::kEnd; next = scanner.peek()) {
    const bool closes = next == ']' || next == '}';
    if (depth == 0 && (closes || next == ',')) return;
    scanner.skip();
    if (next == '[' || next == '{') ++depth;
    if (closes) --depth;
    if (next == '"') measure_string(scanner);
  }
}

/// Calls `visit` at each element, from just after the opening bracket.
template <typename Visit>
void for_each_element(Scanner& scanner, const Visit& visit) {
  scanner.skip_blanks();
  if (scanner.peek() == ']' || scanner.peek() == '}') return;
  do {
    scanner.skip_blanks();
    visit();
    skip_value(scanner);
  } while (scanner.take(','));
}

/// The nulls of a TreeNode do not count.
Int measure_array(Scanner& scanner) {
  Int length = 0;
  for_each_element(scanner, [&] { length += scanner.peek() == 'n' ? 0 : 1; });
  return length;
}

/// The length of the first array or string that lies `depth` arrays deep, if there is one.
std::optional<Int> measure(Scanner& scanner, std::size_t depth) {
  for (scanner.skip_blanks(); depth > 0; --depth, scanner.skip_blanks()) {
    if (!scanner.take('[')) return std::nullopt;
  }
  if (scanner.take('"')) return measure_string(scanner);
  if (scanner.take('[') || scanner.take('{')) return measure_array(scanner);
  return std::nullopt;
}

/// Sets the slot to the least number, from `least` up, at which `size` reaches `length`.
void solve(const Expression& size, Int length, Int least, std::size_t slot, Slots& slots) {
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

InputParser::Offsets InputParser::find_lines(const std::vector<std::string>& names) {
  Offsets lines;
  do {
    scanner_.skip_blanks();
    if (scanner_.peek() == '\n' || scanner_.peek() == Scanner::kEnd) continue;
    if (lines.size() == names.size()) fail_to_find("the end of the input");
    lines.push_back(scanner_.offset());
  } while (scanner_.skip_line());
  if (lines.size() < names.size()) {
    const std::string& missing = names[lines.size()];
    throw Fault{scanner_.offset(), missing,
                "expected a line for " + missing + ", found the end of the input"};
  }
  return lines;
}

/// Where the arguments of one call stand. Leaves the scanner past their array.
InputParser::Offsets InputParser::find_elements(std::size_t count, const std::string& called) {
  scanner_.skip_blanks();
  const std::uint64_t start = scanner_.offset();
  if (!scanner_.take('[')) fail_to_find("an array with the arguments of " + called);
  Offsets elements;
  for_each_element(scanner_, [&] { elements.push_back(scanner_.offset()); });
  if (!scanner_.take(']')) fail_to_find("\"]\" after the arguments of " + called);
  if (elements.size() != count) {
    fail(start,
         fmt::format("{} takes {}, not {}", called, count_of(count, "argument"), elements.size()));
  }
  return elements;
}

void InputParser::infer_size(const Node& node, const Offsets& arguments, Value* value) {
  const IntRange limits = limits_of(node.range, slots_);
  const Int& size = slots_[node.slot] = limits.least;  // which stands if an empty array hides it
  for (const SizeSource& where : node.size_sources) {
    token_ = arguments[where.argument];
    scanner_.seek(token_);
    if (const auto length = measure(scanner_, where.depth)) {
      solve(where.size, *length, limits.least, node.slot, slots_);
      break;
    }
  }
  if (!accept(node.range, limits, size)) fail_range(name(), node.range, size, token_);
  if (node.modulus &&
      excess_of(size, evaluate(node.modulus->expression, slots_), node.remainder) != 0)
    fail(token_, fmt::format("{} is {}, but must be {}", name(), size, multiple_rule(node)));
  for (const Bound& bound : node.excluded) {
    if (evaluate(bound.expression, slots_) != size) continue;
    fail(token_, fmt::format("{} is {}, but must differ from {}", name(), size, bound.text));
  }
  if (value != nullptr) value->elements.push_back({.number = size, .limits = limits});
}

void InputParser::read_argument(const Node& node, const Offsets& arguments, Value* value) {
  node_ = &node;
  if (!node.argument) return infer_size(node, arguments, value);
  scanner_.seek(arguments[*node.argument]);
  is_fresh_ = true;
  read_node(node, value);
  scanner_.skip_blanks();
  const int next = scanner_.peek();
  if (description_.function->is_class()) {
    if (next != ',' && next != ']') fail_to_find("a comma or \"]\" after " + name());
  } else if (next != '\n' && next != Scanner::kEnd) {
    fail_to_find("a line feed after " + name());
  }
}

void InputParser::read_arguments(Record* values) {
  std::vector<std::string> names;
  for (const Signature::Argument& argument : description_.function->arguments)
    names.push_back(argument.name);
  const Offsets lines = find_lines(names);
  for (const Node& node : description_.nodes)
    read_argument(node, lines, values != nullptr ? &values->emplace_back() : nullptr);
}

}  // namespace judge::input

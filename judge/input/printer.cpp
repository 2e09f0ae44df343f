#include "input/printer.hpp"

#include <charconv>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "input/binary_tree.hpp"
#include "input/values.hpp"

namespace judge::input {
namespace {

void print_sequence(Printer& printer, const Sequence& nodes, const Record& values);

void print_graph(Printer& printer, const Node& node, const Value& value) {
  printer.open();
  for (std::size_t edge = 0; edge < value.records.size(); ++edge) {
    printer.open();
    printer.integer(value.elements.at(2 * edge).number);
    printer.integer(value.elements.at(2 * edge + 1).number);
    print_sequence(printer, node.body, value.records[edge]);
    printer.close();
    printer.end_line();
  }
  printer.close();
}

void print_repeat(Printer& printer, const Node& node, const Value& value) {
  printer.begin_repeat(node);
  for (const Record& round : value.records) {
    if (node.is_tuple) printer.open();
    print_sequence(printer, node.body, round);
    if (node.is_tuple) printer.close();
  }
  printer.end_repeat(node);
}

void print_binary_tree(Printer& printer, const Value& value) {
  std::vector<Int> numbers;
  std::vector<Int> depths;
  for (const Element& element : value.elements) {
    numbers.push_back(element.number);
    depths.push_back(element.depth);
  }
  printer.binary_tree(numbers, depths);
}

void print_node(Printer& printer, const Node& node, const Value& value) {
  if (node.kind == NodeKind::kLineEnd) return printer.end_line();
  if (node.kind == NodeKind::kGraph) return print_graph(printer, node, value);
  if (node.kind == NodeKind::kRepeat) return print_repeat(printer, node, value);
  if (node.tree_shape) return print_binary_tree(printer, value);
  const std::size_t rows = node.sizes.size() == 2 ? value.rows : value.elements.size();
  printer.cells(node, rows, rows == 0 ? 0 : value.elements.size() / rows, [&](std::size_t place) {
    const Element& element = value.elements.at(place);
    if (node.kind == NodeKind::kString) return printer.string(node, element.text);
    printer.number(node, element.number, element.decimals);
  });
  if (node.kind == NodeKind::kChoice && node.is_single()) {
    print_sequence(printer, node.options.at(value.elements[0].number).then, value.records.at(0));
  }
}

void print_sequence(Printer& printer, const Sequence& nodes, const Record& values) {
  for (std::size_t i = 0; i < nodes.size(); ++i)
    printer.place(nodes[i], [&] { print_node(printer, nodes[i], values.at(i)); });
}

}  // namespace

Printer::Printer(const InputDescription& description) : is_json_(description.function.has_value()) {
  if (is_json_ && description.function->is_class())
    called_ = '"' + description.function->name + '"';
}

void Printer::separate() {
  if (!is_fresh_) text_ += is_json_ ? ',' : ' ';
  is_fresh_ = false;
}

void Printer::integer(Int number) {
  separate();
  std::array<char, 20> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  text_.append(digits.data(), end - digits.data());
}

void Printer::number(const Node& node, Int number, int decimals) {
  if (node.kind == NodeKind::kInt) return integer(number);
  if (node.is_call) {
    end_call();
    called_ += ",\"" + node.options.at(number).word + '"';
    return;
  }
  if (node.is_quoted) return quoted(characters_of(node.options.at(number).word));
  separate();
  if (node.kind == NodeKind::kChoice) {
    text_ += node.options.at(number).word;
    return;
  }
  const std::string shown = show_number(number, node.decimals);
  const std::size_t point = shown.find('.');
  const int written = point == std::string::npos ? 0 : static_cast<int>(shown.size() - point - 1);
  text_ += shown;
  if (written == 0 && decimals > 0) text_ += '.';
  text_.append(std::max(0, decimals - written), '0');
}

void Printer::string(const Node& node, std::u32string_view text) {
  if (!is_json_) {
    if (!text.empty()) separate();
    return append_utf8(text_, text);
  }
  if (!node.is_spelt) return quoted(text);
  open();
  for (const char32_t& character : text) quoted({&character, 1});
  close();
}

void Printer::quoted(std::u32string_view text) {
  separate();
  text_ += '"';
  for (const char32_t& character : text) {
    if (character == '"' || character == '\\') text_ += '\\';
    append_utf8(text_, {&character, 1});
  }
  text_ += '"';
}

void Printer::binary_tree(const std::vector<Int>& numbers, const std::vector<Int>& depths) {
  open();
  for (const Int node : level_order(depths)) {
    if (node != kNoNode) {
      integer(numbers[node]);
    } else {
      text_ += ",null";
    }
  }
  close();
}

void Printer::open(char bracket) {
  if (!is_json_) return;
  separate();
  text_ += bracket;
  is_fresh_ = true;
}

void Printer::close(char bracket) {
  if (!is_json_) return;
  text_ += bracket;
  is_fresh_ = false;
}

void Printer::end_map_key(const Node& node) {
  text_ += node.is_quoted ? ":" : "\":";
  is_fresh_ = true;
}

void Printer::keep_argument(std::size_t argument) {
  arguments_.resize(std::max(arguments_.size(), argument + 1));
  arguments_[argument] = text_;
}

void Printer::end_call() {
  calls_ += (calls_.empty() ? "[" : ",[") + join(arguments_, ",") + ']';
  arguments_.clear();
}

void Printer::end_line() {
  if (is_json_) return;
  text_ += '\n';
  is_fresh_ = true;
}

void Printer::end_repeat(const Node& node) {
  close(node.is_map ? '}' : ']');
  if (node.terminator) text_ += *node.terminator + '\n';
}

void Printer::rewind(const Mark& mark) {
  text_.resize(mark.size);
  is_fresh_ = mark.is_fresh;
}

std::string Printer::finish() {
  if (!is_json_) return std::move(text_);
  if (called_.empty()) return arguments_.empty() ? "" : join(arguments_, "\n") + '\n';
  end_call();
  return '[' + called_ + "]\n[" + calls_ + "]\n";
}

std::string print_input(const InputDescription& description, const Record& values) {
  Printer printer(description);
  print_sequence(printer, description.nodes, values);
  return printer.finish();
}

}  // namespace judge::input

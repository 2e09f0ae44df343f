#include "input/printer.hpp"

#include <charconv>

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
  printer.open();
  for (const Record& round : value.records) {
    if (node.is_tuple) printer.open();
    print_sequence(printer, node.body, round);
    if (node.is_tuple) printer.close();
  }
  printer.end_repeat(node);
}

void print_node(Printer& printer, const Node& node, const Value& value) {
  if (node.kind == NodeKind::kLineEnd) return printer.end_line();
  if (node.kind == NodeKind::kGraph) return print_graph(printer, node, value);
  if (node.kind == NodeKind::kRepeat) return print_repeat(printer, node, value);
  const std::size_t rows = node.sizes.size() == 2 ? value.rows : value.elements.size();
  printer.cells(node, rows, rows == 0 ? 0 : value.elements.size() / rows, [&](std::size_t place) {
    const Element& element = value.elements.at(place);
    if (node.kind == NodeKind::kString) return printer.string(element.text);
    printer.number(node, element.number, element.decimals);
  });
  if (node.kind == NodeKind::kChoice && node.is_single()) {
    print_sequence(printer, node.options.at(value.elements[0].number).then, value.records.at(0));
  }
}

void print_sequence(Printer& printer, const Sequence& nodes, const Record& values) {
  for (std::size_t i = 0; i < nodes.size(); ++i) print_node(printer, nodes[i], values.at(i));
}

}  // namespace

Printer::Printer(const InputDescription& description)
    : is_json_(description.function.has_value()),
      arguments_(is_json_ ? description.function->arguments.size() : 0) {}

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
  if (node.is_quoted) return string(node.options.at(number).word);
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

void Printer::string(std::string_view text) {
  if (!is_json_) {
    if (!text.empty()) separate();
    text_ += text;
    return;
  }
  separate();
  text_ += '"';
  for (const char symbol : text) {
    if (symbol == '"' || symbol == '\\') text_ += '\\';
    text_ += symbol;
  }
  text_ += '"';
}

void Printer::open() {
  if (!is_json_) return;
  separate();
  text_ += '[';
  is_fresh_ = true;
}

void Printer::close() {
  if (!is_json_) return;
  text_ += ']';
  is_fresh_ = false;
}

void Printer::end_line() {
  if (is_json_) return;
  text_ += '\n';
  is_fresh_ = true;
}

void Printer::end_repeat(const Node& node) {
  close();
  if (node.terminator) text_ += *node.terminator + '\n';
}

void Printer::rewind(const Mark& mark) {
  text_.resize(mark.size);
  is_fresh_ = mark.is_fresh;
}

std::string Printer::finish() {
  for (const std::string& argument : arguments_) text_ += argument;
  return std::move(text_);
}

std::string print_input(const InputDescription& description, const Record& values) {
  Printer printer(description);
  for (std::size_t i = 0; i < description.nodes.size(); ++i) {
    const Node& node = description.nodes[i];
    printer.outermost(node, [&] { print_node(printer, node, values.at(i)); });
  }
  return printer.finish();
}

}  // namespace judge::input

#include <fmt/core.h>

#include "base/text.hpp"
#include "input/parser.hpp"

namespace judge::input {

/// Indices count as the reader does: from 1 in text, and from 0 in a function's arguments.
std::string InputParser::name() const {
  if (node_ == nullptr) return "";
  std::string text = node_->name;
  for (const Int index : indices_) text += fmt::format("[{}]", index + (is_json_ ? 0 : 1));
  return text;
}

std::string InputParser::found() {
  const std::string_view ahead = scanner_.ahead();
  if (ahead.empty()) return "the end of the input";
  if (ahead[0] == '\n') return is_fresh_ && !is_json_ ? "an empty line" : "the end of the line";
  if (ahead[0] == '\r') return "a carriage return";
  if (ahead[0] == '\t') return "a tab";
  if (ahead[0] == ' ' &&
      (ahead.size() == 1 || is_space(ahead[1]) || is_fresh_ || scanner_.offset() == token_)) {
    return "a space";
  }
  return quote(ahead.substr(0, ahead.find_first_of(is_json_ ? ",]}\r\n" : " \t\r\n", 1)));
}

void InputParser::fail(std::uint64_t offset, std::string message) const {
  throw Fault{offset, name(), std::move(message)};
}

/// An empty `what` stands for the separator before the value at hand.
void InputParser::fail_to_find(std::string_view what) {
  std::string expected(what);
  if (what.empty()) expected = (is_json_ ? "a comma and " : "a space and ") + name();
  fail(scanner_.offset(), fmt::format("expected {}, found {}", expected, found()));
}

void InputParser::fail_token(std::string_view rule) {
  scanner_.seek(token_);
  if (scanner_.peek() == Scanner::kEnd || is_space(scanner_.peek())) fail_to_find(name());
  fail(token_, fmt::format("{} is {}, but must {}", name(), found(), rule));
}

void InputParser::fail_size(const Node& node, std::size_t axis, Int count, bool is_more) {
  indices_.pop_back();
  node_ = &node;
  const int next = scanner_.peek();
  if (is_json_ && (next == '\n' || next == Scanner::kEnd)) fail_to_find("\"]\" for " + name());
  if (!is_json_ && is_more && (next == '\n' || next == '\r'))
    fail_to_find("nothing more of " + name());
  fail(scanner_.offset(),
       fmt::format("{} is {}{}, but must be {}", size_label(node, axis, name()),
                   is_more ? "more than " : "", count,
                   broken_rule(node.sizes[axis], Wide{count} + (is_more ? 1 : 0), 0, slots_)));
}

void InputParser::fail_range(const std::string& label, const Range& range, Wide number,
                             std::uint64_t offset) const {
  const int decimals = &range == &node_->range ? node_->decimals : 0;
  fail(offset, fmt::format("{} is {}, but must be {}", label, show_number(number, decimals),
                           broken_rule(range, number, decimals, slots_)));
}

}  // namespace judge::input

// A class's input is a line with the names of what is called, and a line with the arguments of each
// call. The parser keeps the names, and then reads the second line.

#include <fmt/core.h>

#include "base/text.hpp"
#include "input/parser.hpp"

namespace judge::input {

void InputParser::read_called_names() {
  const std::string& constructor = description_.function->name;
  if (!scanner_.take('[')) fail_to_find("an array with the name of each call");
  is_fresh_ = true;
  do {
    separate();
    if (scanner_.peek() != '"' || !read_quoted_word()) fail(token_, "expected the name of a call");
    called_.emplace_back(text_, token_);
    scanner_.skip_blanks();
  } while (scanner_.peek() == ',');
  if (!scanner_.take(']')) fail_to_find("a comma or \"]\"");
  scanner_.skip_blanks();
  if (scanner_.peek() != '\n') fail_to_find("a line feed after the calls");
  if (called_[0].first != constructor) {
    fail(called_[0].second, fmt::format("the first call must be {}, not {}", quote(constructor),
                                        quote(called_[0].first)));
  }
}

void InputParser::read_calls(Record* values) {
  const Signature& type = description_.function.value();
  const Offsets lines = find_lines({"the calls", "their arguments"});
  scanner_.seek(lines[0]);
  read_called_names();
  scanner_.seek(lines[1]);
  if (!scanner_.take('[')) fail_to_find("an array with the arguments of each call");
  const Offsets arguments = find_elements(type.arguments.size(), type.name);
  const std::uint64_t end = scanner_.offset();
  for (const Node& node : description_.nodes) {
    Value* value = values != nullptr ? &values->emplace_back() : nullptr;
    if (!node.is_calls) {
      read_argument(node, arguments, value);
      continue;
    }
    scanner_.seek(end);
    is_fresh_ = false;
    read_node(node, value);
  }
  if (calls_read_ + 1 < called_.size())
    fail(called_[calls_read_ + 1].second, "this call has no arguments; write [] if it takes none");
  scanner_.skip_blanks();
  if (scanner_.peek() != '\n' && scanner_.peek() != Scanner::kEnd)
    fail_to_find("a line feed after the arguments");
}

/// Returns the index of the method.
Int InputParser::read_call(const Node& node, Record* values) {
  separate();
  if (++calls_read_ == called_.size())
    fail(token_, "there are more arrays of arguments than calls");
  const auto& [called, offset] = called_[calls_read_];
  indices_.back() = static_cast<Int>(calls_read_);  // the constructor's call is 0
  token_ = offset;
  const Int index = accept_option(node, called);
  const Option& method = node.options[index];
  if (method.needs_item && items_ == 0)
    fail(offset, fmt::format("call {} is to {}, but the object is empty", calls_read_, called));
  items_ += method.growth;
  const Offsets arguments =
      find_elements(description_.function->find_method(called)->arguments.size(), called);
  const std::uint64_t end = scanner_.offset();
  for (const Node& part : method.then)
    read_argument(part, arguments, values != nullptr ? &values->emplace_back() : nullptr);
  scanner_.seek(end);
  is_fresh_ = false;
  return index;
}

}  // namespace judge::input

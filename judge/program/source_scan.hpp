#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge {

/// The words and punctuation marks of a source in a language of the C family, without its
/// comments and its string and character literals.
[[nodiscard]] std::vector<std::string_view> code_tokens(std::string_view source);

struct JavaOutline {
  std::string package_prefix;        // "a.b.", or empty
  std::size_t package_end = 0;       // where imports can be inserted
  std::string public_class;          // which the file must be named after
  std::string main_class;            // as the launcher wants it: a.b.Outer$Inner
  std::vector<std::string> classes;  // all of them, such as Outer$Inner
};

[[nodiscard]] JavaOutline outline_java(std::string_view source);

}  // namespace judge

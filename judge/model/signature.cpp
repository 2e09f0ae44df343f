#include "model/signature.hpp"

#include <algorithm>
#include <array>

namespace judge {
namespace {

// In the order of the enumeration.
constexpr std::array<std::string_view, 5> kScalarNames{"int", "long", "double", "bool", "string"};

}  // namespace

std::optional<ValueType> parse_value_type(std::string_view text) {
  unsigned depth = 0;
  for (; text.ends_with("[]"); text.remove_suffix(2)) ++depth;
  const auto* name = std::ranges::find(kScalarNames, text);
  if (name == kScalarNames.end()) return std::nullopt;
  return ValueType{static_cast<Scalar>(name - kScalarNames.begin()), depth};
}

std::string to_string(const ValueType& type) {
  std::string text(kScalarNames.at(static_cast<std::size_t>(type.scalar)));
  for (unsigned level = 0; level < type.depth; ++level) text += "[]";
  return text;
}

std::string to_string(const Signature& signature) {
  std::string arguments;
  for (const auto& [name, type] : signature.arguments) {
    arguments += (arguments.empty() ? "" : ", ") + to_string(type) + ' ' + name;
  }
  return to_string(signature.returns) + ' ' + signature.name + '(' + arguments + ')';
}

Signature validator_signature(Signature solution) {
  solution.name = "valid";
  solution.returns = {Scalar::kBool};
  return solution;
}

}  // namespace judge

#include "model/signature.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

std::optional<ValueType> parse_type(std::string_view text, unsigned depth);

/// `text` is what stands between "map<" and ">".
std::optional<ValueType> parse_map(std::string_view text, unsigned depth) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos || !is_one_of(text.substr(0, comma), "int long string char"))
    return std::nullopt;
  auto key = parse_type(text.substr(0, comma), depth + 1);
  auto value = parse_type(text.substr(comma + 1), depth + 1);
  if (!key || !value) return std::nullopt;
  return ValueType{TypeKind::kMap, {std::move(*key), std::move(*value)}};
}

std::optional<ValueType> parse_type(std::string_view text, unsigned depth) {
  if (depth > kDeepestType) return std::nullopt;
  if (text.ends_with("[]")) {
    auto element = parse_type(text.substr(0, text.size() - 2), depth + 1);
    if (!element) return std::nullopt;
    return ValueType{TypeKind::kArray, {std::move(*element)}};
  }
  if (text.starts_with("map<") && text.ends_with('>'))
    return parse_map(text.substr(4, text.size() - 5), depth);
  const auto kind =
      static_cast<TypeKind>(std::ranges::find(kTypeKindNames, text) - kTypeKindNames.begin());
  if (kind > TypeKind::kVoid || (kind == TypeKind::kVoid && depth > 0)) return std::nullopt;
  return ValueType{kind};
}

std::string name_with_arguments(const Signature& signature) {
  std::vector<std::string> arguments;
  arguments.reserve(signature.arguments.size());
  for (const auto& [name, type] : signature.arguments)
    arguments.push_back(to_string(type) + ' ' + name);
  return signature.name + '(' + join(arguments, ", ") + ')';
}

}  // namespace

const Signature* Signature::find_method(std::string_view called) const {
  if (called == name) return this;
  const auto found = std::ranges::find(methods, called, &Signature::name);
  return found == methods.end() ? nullptr : &*found;
}

std::optional<ValueType> parse_value_type(std::string_view text) {
  return parse_type(replace_all(text, " ", ""), 0);
}

std::string to_string(const ValueType& type) {
  if (type.kind == TypeKind::kArray) return to_string(type.element()) + "[]";
  if (type.kind == TypeKind::kMap)
    return "map<" + to_string(type.parts[0]) + ',' + to_string(type.element()) + '>';
  return kTypeKindNames.at(static_cast<std::size_t>(type.kind));
}

std::string to_string(const Signature& signature) {
  if (!signature.is_class())
    return to_string(signature.returns) + ' ' + name_with_arguments(signature);
  std::string text = "class " + signature.name + " { " + name_with_arguments(signature) + "; ";
  for (const Signature& method : signature.methods) text += to_string(method) + "; ";
  return text + '}';
}

Signature validator_signature(const Signature& solution) {
  return {"valid", solution.arguments, {TypeKind::kBool}};
}

}  // namespace judge

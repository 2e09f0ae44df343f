#include "check/json_values.hpp"

#include <limits>

#include <fmt/core.h>

#include "base/text.hpp"

namespace judge::check {
namespace {

template <typename Integer>
bool fits(const Json& value) {
  using Range = std::numeric_limits<Integer>;
  if (value.is_number_unsigned()) return value.get<std::uint64_t>() <= Range::max();
  return value.is_number_integer() && value.get<std::int64_t>() >= Range::min();
}

/// Without a look at what it holds.
bool has_kind(const Json& value, TypeKind kind) {
  switch (kind) {
    case TypeKind::kInt:
      return fits<std::int32_t>(value);
    case TypeKind::kLong:
      return fits<std::int64_t>(value);
    case TypeKind::kDouble:
      return value.is_number();
    case TypeKind::kBool:
      return value.is_boolean();
    case TypeKind::kString:
      return value.is_string();
    case TypeKind::kChar:
      return value.is_string() && value.get_ref<const std::string&>().size() == 1;
    case TypeKind::kVoid:
      return value.is_null();
    case TypeKind::kMap:
      return value.is_object();
    default:
      return value.is_array();
  }
}

/// Each node but the root takes one of the two places that an earlier node has.
std::optional<std::string> find_tree_fault(const Json& nodes) {
  std::size_t places = 1;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].is_null()) {
      if (i == 0) return std::string("[0] is null; write an empty tree as []");
      if (places > 0) --places;
    } else if (!fits<std::int32_t>(nodes[i])) {
      return fmt::format("[{}] must be an int or null, not {}", i, show_json(nodes[i]));
    } else if (places++ == 0) {
      return fmt::format("[{}] has no parent; in level order a null has no places for children", i);
    }
  }
  return std::nullopt;
}

std::optional<std::string> find_map_fault(const Json& map, const ValueType& type) {
  const ValueType& key_type = type.parts[0];
  for (const auto& [key, value] : map.items()) {
    const Json typed = key_type.is_text() ? Json(key) : parse_json(key);
    if (!has_kind(typed, key_type.kind) || (!key_type.is_text() && typed.dump() != key))
      return fmt::format(" must have keys of type {}, not {}", to_string(key_type), quote(key));
    if (const auto fault = find_type_fault(value, type.element()))
      return fmt::format("[{}]{}", quote(key), *fault);
  }
  return std::nullopt;
}

}  // namespace

Json parse_json(std::string_view text) {
  // The library would take a NUL for the end of the text, and never see what follows.
  if (text.find('\0') != std::string_view::npos) return Json::value_t::discarded;
  return Json::parse(text, nullptr, /*allow_exceptions=*/false);
}

std::string describe_bad_json(std::string_view name, std::string_view text) {
  return fmt::format("{} is not one JSON value (strings need double quotes): {}", name,
                     abbreviate(trim(text)));
}

// It never descends, since a submission chooses how deep its result is.
std::string show_json(const Json& value) {
  if (value.is_array()) return "an array of " + count_of(value.size(), "element");
  return value.is_object() ? "an object" : abbreviate(value.dump());
}

const ValueType& type_at(const ValueType& type, std::size_t index) {
  static const ValueType node_value{TypeKind::kInt};
  if (type.is_node()) return node_value;
  return type.kind == TypeKind::kCalls ? type.parts[index] : type.element();
}

std::optional<std::string> find_type_fault(const Json& value, const ValueType& type) {
  if (type.kind == TypeKind::kCalls && (!value.is_array() || value.size() != type.parts.size())) {
    return fmt::format(" must be an array with a result for each of {}, not {}",
                       count_of(type.parts.size(), "call"), show_json(value));
  }
  if (!has_kind(value, type.kind)) {
    if (type.kind == TypeKind::kVoid)
      return fmt::format(" must be null, as the call returns nothing, not {}", show_json(value));
    return fmt::format(" must be of type {}{}, not {}", to_string(type),
                       type.kind == TypeKind::kChar ? " (one ASCII character in quotes)" : "",
                       show_json(value));
  }
  if (type.kind == TypeKind::kTreeNode) return find_tree_fault(value);
  if (type.kind == TypeKind::kMap) return find_map_fault(value, type);
  for (std::size_t i = 0; value.is_array() && i < value.size(); ++i) {
    if (const auto fault = find_type_fault(value[i], type_at(type, i)))
      return fmt::format("[{}]{}", i, *fault);
  }
  return std::nullopt;
}

}  // namespace judge::check

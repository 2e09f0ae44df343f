#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

/// kCalls is the answer of a class problem: an array with a part for each call.
enum class TypeKind {
  kInt,
  kLong,
  kDouble,
  kBool,
  kString,
  kChar,
  kListNode,
  kTreeNode,
  kVoid,
  kArray,
  kMap,
  kCalls
};

inline constexpr std::array kTypeKindNames{"int",    "long",  "double",   "bool",
                                           "string", "char",  "ListNode", "TreeNode",
                                           "void",   "array", "map",      "calls"};

struct ValueType {
  TypeKind kind = TypeKind::kInt;
  std::vector<ValueType> parts;  // an array's element; a map's key and value

  [[nodiscard]] bool is_node() const {
    return kind == TypeKind::kListNode || kind == TypeKind::kTreeNode;
  }
  [[nodiscard]] bool is_text() const {
    return kind == TypeKind::kString || kind == TypeKind::kChar;
  }
  [[nodiscard]] bool is_scalar() const { return kind <= TypeKind::kChar; }

  /// What an array holds, or a map's value.
  [[nodiscard]] const ValueType& element() const { return parts.back(); }
  /// What is left inside all of its arrays and maps.
  [[nodiscard]] const ValueType& innermost() const {
    return parts.empty() ? *this : element().innermost();
  }
};

/// What a contestant writes in a function problem: a function, or a class with its methods.
struct Signature {
  struct Argument {
    std::string name;
    ValueType type;
  };

  std::string name;
  std::vector<Argument> arguments;  // of a class, those of its constructor
  ValueType returns;
  std::optional<std::size_t> changes;  // the argument that is the answer after the call
  std::vector<Signature> methods;

  [[nodiscard]] bool is_class() const { return !methods.empty(); }
  /// The type of a call's answer.
  [[nodiscard]] const ValueType& result() const {
    return changes ? arguments[*changes].type : returns;
  }
  /// For a class's own name, its constructor. Null if it has no such method.
  [[nodiscard]] const Signature* find_method(std::string_view called) const;
};

inline constexpr unsigned kDeepestType = 32;

/// Reads "int", "ListNode[]", "map<string,int[]>" and so on. Nothing if it is no type.
[[nodiscard]] std::optional<ValueType> parse_value_type(std::string_view text);
[[nodiscard]] std::string to_string(const ValueType& type);

/// "long total(int[] values, string label)", or "class Counter { Counter(int start); int get(); }".
[[nodiscard]] std::string to_string(const Signature& signature);

/// The validator's function: `valid`, with the same arguments, returning bool.
[[nodiscard]] Signature validator_signature(const Signature& solution);

}  // namespace judge

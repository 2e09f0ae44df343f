#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

enum class Scalar { kInt, kLong, kDouble, kBool, kString };

struct ValueType {
  Scalar scalar = Scalar::kInt;
  unsigned depth = 0;  // of the arrays around it
};

/// What a contestant writes in a function problem.
struct Signature {
  struct Argument {
    std::string name;
    ValueType type;
  };

  std::string name;
  std::vector<Argument> arguments;
  ValueType returns;
};

/// Reads "int", "string[][]" and so on.
[[nodiscard]] std::optional<ValueType> parse_value_type(std::string_view text);
[[nodiscard]] std::string to_string(const ValueType& type);

/// "long total(int[] values, string label)".
[[nodiscard]] std::string to_string(const Signature& signature);

/// The validator's function: `valid`, with the same arguments, returning bool.
[[nodiscard]] Signature validator_signature(Signature solution);

}  // namespace judge

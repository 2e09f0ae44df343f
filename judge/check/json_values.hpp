#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "model/signature.hpp"

// The JSON that stands for a value of each type.

namespace judge::check {

using Json = nlohmann::json;

/// Discarded unless the text is one JSON value.
[[nodiscard]] Json parse_json(std::string_view text);

/// The fault of a text that is not one JSON value. `name` says what it should have been.
[[nodiscard]] std::string describe_bad_json(std::string_view name, std::string_view text);

/// Short, for a message.
[[nodiscard]] std::string show_json(const Json& value);

/// The type of the element at this index of an array, a list, a tree or a class's answer.
[[nodiscard]] const ValueType& type_at(const ValueType& type, std::size_t index);

/// Starts with the indices that lead to the fault, as in "[2] must be of type int, not true".
[[nodiscard]] std::optional<std::string> find_type_fault(const Json& value, const ValueType& type);

}  // namespace judge::check

#pragma once

#include <string>

#include "model/description.hpp"

namespace judge::input {

/// The description of a text input as a JSON object, which only the script
/// judge/runtime/adapters/described_validator.py is meant to read.
[[nodiscard]] std::string portable_json(const Description& description);

}  // namespace judge::input

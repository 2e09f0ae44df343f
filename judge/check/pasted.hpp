#pragma once

#include <string>
#include <string_view>

#include "model/signature.hpp"

// Tests as statements show them: nums = [2,7], target = 9. Values may span lines, and have single
// or curly quotes, True, False and None. Text that needs no change, or that cannot be read this
// way, comes back as it is.

namespace judge::check {

/// As one JSON value on each line. Throws InputError if the names are not the arguments'.
[[nodiscard]] std::string input_from_statement(const Signature& signature, std::string_view text);

/// As one JSON value. A string needs no quotes.
[[nodiscard]] std::string answer_from_statement(const Signature& signature, std::string_view text);

}  // namespace judge::check

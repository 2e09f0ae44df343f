#pragma once

#include <optional>
#include <string>

#include "base/fd.hpp"
#include "model/signature.hpp"

// A function's input is one JSON value for each argument, on a line of its own. A class's input is
// two lines: the names of what is called, and the arguments of each call.

namespace judge::check {

/// What is wrong with an input for this signature, if anything.
[[nodiscard]] std::optional<std::string> find_argument_fault(const Signature& signature,
                                                             const Fd& input);

/// The type of the answer to a sound input. For a class it depends on the calls.
[[nodiscard]] ValueType answer_type(const Signature& signature, const Fd& input);

}  // namespace judge::check

#pragma once

#include <string_view>

#include "input/style.hpp"
#include "language/lexer.hpp"
#include "language/program.hpp"

namespace judge::stress {

/// The short strings and the whole numbers above 2 of a source, in its order. 1e9+7 is one number.
[[nodiscard]] input::Dictionary constants_in(std::string_view source, language::Syntax syntax);

/// Adds those of a program's own sources that are new, up to a few dozen.
void add_constants(const language::Program& program, input::Dictionary& dictionary);

}  // namespace judge::stress

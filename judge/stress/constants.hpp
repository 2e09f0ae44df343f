#pragma once

#include <string_view>
#include <vector>

#include "input/expression.hpp"
#include "language/lexer.hpp"
#include "language/program.hpp"

namespace judge::stress {

/// The whole numbers above 2 that a source spells out, in its order: 1e9+7 and 1 << 20 are one
/// each.
[[nodiscard]] std::vector<input::Int> constants_in(std::string_view source,
                                                   language::Syntax syntax);

/// Appends those of a program's own sources that are new, up to a few dozen.
void add_constants(const language::Program& program, std::vector<input::Int>& constants);

}  // namespace judge::stress

#pragma once

#include <string_view>
#include <vector>

#include "mutate/tokens.hpp"

namespace judge::mutate {

struct Preprocessed {
  std::vector<SourceToken> tokens;       // with no partners yet
  std::vector<std::string_view> macros;  // what follows each #define
};

/// The tokens that a compiler's parser would get, with no macro expanded: whole numbers, operators
/// and strings, no directives, and no code that they plainly leave out. In C, ">>" comes as two
/// tokens, since it may close two templates. In Python, each logical line has a token for its end.
[[nodiscard]] Preprocessed preprocess(std::string_view source, Dialect dialect);

}  // namespace judge::mutate

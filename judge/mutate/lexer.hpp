#pragma once

#include <string_view>
#include <vector>

#include "mutate/tokens.hpp"

namespace judge {

struct LexedSource {
  std::vector<SourceToken> tokens;       // with no partners yet
  std::vector<std::string_view> macros;  // what follows each #define
};

/// In C, ">>" comes as two tokens, since it may close two templates. In Python, each logical line
/// has a token for its end.
[[nodiscard]] LexedSource lex_source(std::string_view source, Dialect dialect);

}  // namespace judge

// Changes to loops that C, C++ and Java write alike.

#include <string>

#include "mutate/rules.hpp"

namespace judge::mutate {

void run_loop_once(MutationList& list, std::size_t keyword) {
  const SourceTokens& tokens = list.tokens();
  const std::size_t body = tokens.after(keyword + 1);
  const std::size_t end =
      tokens.is(body, "{") ? tokens.after(body) : tokens.find({body, tokens.size()}, "; }") + 1;
  const bool ends_do =
      tokens.is(body, ";") &&
      (tokens.is(keyword - 1, "}") ? tokens.is(tokens[keyword - 1].partner - 1, "do")
                                   : tokens.is(keyword - 1, ";"));
  const bool is_endless = body == keyword + 4 && tokens.is(keyword + 2, "1 true");
  // As an `if` it would leave these to an outer loop, or take an outer `if`'s `else`.
  const bool is_entangled = tokens.mentions({body, end}, "break continue") ||
                            (tokens.is(keyword - 1, ")") && tokens.is(end, "else"));
  if (ends_do || is_endless || is_entangled) return;
  list.replace("dropped-loop", {keyword, keyword + 1}, "if", {keyword, body});
}

void drop_last_round(MutationList& list, TokenRange test) {
  const SourceTokens& tokens = list.tokens();
  // The rule for constants does that to i < n + 1.
  if (!test.empty() && tokens.is(test.begin + 1, "<") && !tokens.mentions(test, "&& || and or") &&
      !tokens.is_number(test.end - 1))
    list.replace("off-by-one", test, std::string(tokens.text_of(test)) + " - 1", test);
}

}  // namespace judge::mutate

// Finds the statements of a C or C++ source, and in them the sites at which one binary can choose
// among mutants. What the compiler must know, such as a type or a constant, gets no site.

#include <algorithm>
#include <utility>

#include "mutate/rules.hpp"

namespace judge::mutate {
namespace {

/// Statements with these do not bear on the answer.
constexpr auto kIncidental =
    "assert static_assert sync_with_stdio cerr clog stderr reserve shrink_to_fit setvbuf";

class CMutator {
 public:
  CMutator(MutationList& list, bool is_function)
      : list_(list), tokens_(list.tokens()), narrower_(list), is_function_(is_function) {}

  /// The inside of a file, a namespace or a class.
  void scope(TokenRange range) {
    while (!range.empty()) range.begin = std::max(member(range), range.begin + 1);
  }

 private:
  using Role = SwitchSite::Role;

  // member() and statement() read one from the start of the range, and return where it ends.

  std::size_t member(TokenRange range) {
    const std::size_t first = range.begin;
    if (tokens_.is(first, "public private protected")) return first + 2;
    if (tokens_.is(first, "template")) return tokens_.after(first + 1);
    const std::size_t stop = tokens_.find(range, "; { = ( operator");
    const bool is_scope = tokens_.mentions({first, stop}, "namespace struct class union enum");
    if (is_scope && tokens_.is(stop, "{")) {
      if (!tokens_.mentions({first, stop}, "enum")) scope(tokens_.inside(stop));
      return tokens_.after(stop);
    }
    const std::size_t end = tokens_.find(range, ";");
    if (tokens_.is(stop, "( operator")) {
      std::size_t body = tokens_.find({stop, end}, "{");
      const bool initialises = tokens_.find({stop, body}, ":") < body;
      while (initialises && body < end && tokens_.is_name(body - 1))
        body = tokens_.find({tokens_.after(body), end}, "{");
      if (body < end) return function({first, stop}, body);
      if (tokens_.is(stop, "operator") || is_declaration(tokens_.inside(stop))) return end + 1;
    }
    if (!tokens_.is(first, "static_assert friend")) declaration({first, end}, true);
    return end + 1;
  }

  std::size_t function(TokenRange head, std::size_t body) {
    const bool is_main = tokens_.is(head.end - 1, "main");
    if (is_main && is_function_) return tokens_.after(body);
    if (!is_main && tokens_.is(head.end, "(")) {
      narrower_.narrow_declaration(head);
      for (const TokenRange parameter : tokens_.split(tokens_.inside(head.end), ",")) {
        if (!parameter.empty()) narrower_.narrow_declaration(parameter);
      }
    }
    const bool was_constant = is_constant_;
    is_constant_ = tokens_.mentions(head, "constexpr consteval");
    block(tokens_.inside(body));
    is_constant_ = was_constant;
    return tokens_.after(body);
  }

  void block(TokenRange range) {
    while (!range.empty()) range.begin = std::max(statement(range), range.begin + 1);
  }

  /// The head of an `if` or a loop counts as a statement of its own.
  std::size_t statement(TokenRange range) {
    const std::size_t first = range.begin;
    if (tokens_.is(first, "; else do try")) return first + 1;
    if (tokens_.is(first, "struct class union enum")) return member(range);
    if (tokens_.is(first, "case default") || tokens_.is(first + 1, ":"))
      return tokens_.find(range, ":") + 1;
    if (tokens_.is(first, "{")) {
      block(tokens_.inside(first));
      return tokens_.after(first);
    }
    if (tokens_.is(first + 1, "constexpr") && tokens_.is(first, "if"))
      return tokens_.after(first + 2);
    if (tokens_.is(first + 1, "(") && is_head(first)) {
      head(first, tokens_.inside(first + 1));
      return tokens_.after(first + 1);
    }
    const TokenRange whole{first, std::min(tokens_.find(range, ";") + 1, range.end)};
    const bool unties = tokens_.mentions(whole, "tie") && tokens_.mentions(whole, "cin cout");
    if (unties || tokens_.mentions({first, tokens_.find(whole, "= {")}, kIncidental))
      return whole.end;
    if (is_declaration(whole)) {
      declaration({first, whole.end - 1}, false);
    } else {
      simple_statement(whole);
    }
    return whole.end;
  }

  /// A macro such as rep(i, n) is one too.
  [[nodiscard]] bool is_head(std::size_t first) const {
    const std::size_t next = tokens_.after(first + 1);
    return tokens_.is(first, "if while for switch catch") ||
           (tokens_.is_name(first) && !tokens_.is(next, "and or") &&
            (tokens_.is(next, "{") || tokens_[next].kind == SourceToken::Kind::kWord));
  }

  void head(std::size_t keyword, TokenRange inside) {
    if (tokens_.is(keyword, "catch")) return;
    if (!tokens_.is(keyword, "if while for switch")) return values(inside);
    const std::vector<TokenRange> parts = tokens_.split(inside, ";");
    if (parts.size() > 1 && is_declaration(parts[0])) {
      declaration(parts[0], false);
    } else if (parts.size() > 1) {
      expression(parts[0], Role::kEffect);
    }
    if (tokens_.is(keyword, "for")) return loop(parts);
    if (is_declaration(parts.back())) return declaration(parts.back(), false);
    expression(parts.back(), tokens_.is(keyword, "switch") ? Role::kValue : Role::kCondition);
    if (tokens_.is(keyword, "if")) drop_condition(list_, parts.back());
    if (tokens_.is(keyword, "while")) run_loop_once(list_, keyword);
  }

  void loop(const std::vector<TokenRange>& parts) {
    if (parts.size() < 3) {
      const std::size_t colon = tokens_.find(parts.back(), ":");
      narrower_.narrow_declaration({parts.back().begin, colon});
      return values({colon + 1, parts.back().end});
    }
    expression(parts[2], Role::kEffect);
    expression(parts[1], Role::kCondition);
    drop_last_round(list_, parts[1]);
  }

  void simple_statement(TokenRange whole) {
    const bool returns = tokens_.is(whole.begin, "return");
    expression(whole, Role::kStatement);
    // Without its last return a function has undefined behaviour, which is no small bug.
    const bool is_needed = returns && whole.end - whole.begin > 2;
    if (!is_needed) list_.drop_statement(whole, ";");
  }

  [[nodiscard]] bool is_declaration(TokenRange range) const {
    std::size_t index = range.begin;
    if (range.empty()) return false;
    if (tokens_.is_type_word(index)) return !tokens_.is(index + 1, "(");
    if (tokens_.is(index, "using typedef struct decltype")) return true;
    if (!tokens_.is_name(index)) return false;
    for (++index; tokens_.is(index, "::") || (tokens_.is(index, "<") && tokens_.opens(index));)
      index = tokens_.is(index, "::") ? index + 2 : tokens_.after(index);
    if (tokens_.is_name(index) || tokens_.is(index, "const")) return true;
    while (tokens_.is(index, "& *")) ++index;
    return tokens_.is_name(index) && tokens_.is(index + 1, "= ; ,");
  }

  void declaration(TokenRange range, bool is_outside_function) {
    const std::size_t start = tokens_.find(range, "= ( {");
    const TokenRange type{range.begin, start};
    const bool is_alias = tokens_.is(range.begin, "using typedef");
    const bool is_constant = tokens_.mentions(type, "constexpr") ||
                             (tokens_.mentions(type, "const") &&
                              (is_outside_function || !has_names({start, range.end})));
    // A constant either fits or plainly does not.
    if (!is_constant) narrower_.narrow_declaration(range);
    if (is_alias) return;
    const bool was_constant = std::exchange(is_constant_, is_constant_ || is_constant);
    for (const TokenRange declarator : tokens_.split(range, ",")) {
      const std::size_t mark = tokens_.find(declarator, "= ( {");
      if (mark == declarator.end || tokens_.is(mark - 1, "decltype")) continue;
      values(tokens_.is(mark, "=") ? TokenRange{mark + 1, declarator.end} : tokens_.inside(mark));
    }
    is_constant_ = was_constant;
  }

  [[nodiscard]] bool has_names(TokenRange range) const {
    while (!range.empty() && !tokens_.is_name(range.begin)) ++range.begin;
    return !range.empty();
  }

  /// A list of expressions, or of such lists in braces.
  void values(TokenRange range) {
    for (const TokenRange value : tokens_.split(range, ",")) {
      if (tokens_.is(value.begin, "{") && !value.empty()) {
        values(tokens_.inside(value.begin));
      } else {
        expression(value, Role::kValue);
      }
    }
  }

  /// The brace that opens the body, if a lambda starts at `index`. Else the index itself.
  [[nodiscard]] std::size_t lambda_body(std::size_t index) const {
    if (!tokens_.is(index, "[") || tokens_.ends_operand(index - 1) ||
        !tokens_.is(tokens_.after(index), "( { <"))
      return index;
    const std::size_t body = tokens_.find({index, tokens_.size()}, "{ ;");
    return tokens_.is(body, "{") ? body : index;
  }

  /// Leaves the list at this expression's site, for further mutations of it.
  void expression(TokenRange range, Role role) {
    if (range.empty()) return;
    const auto skip_lambda = [&](std::size_t index) {
      const std::size_t body = lambda_body(index);
      return body == index ? index : tokens_.after(body);
    };
    bool has_lambda = false;
    for (std::size_t i = range.begin; i < range.end; i = std::max(i + 1, skip_lambda(i))) {
      if (lambda_body(i) == i) continue;
      has_lambda = true;
      block(tokens_.inside(lambda_body(i)));
    }
    list_.site = SwitchSite{role, tokens_[range.begin].offset, tokens_.text_of(range).size()};
    // The lambda's own statements are sites, and sites do not nest.
    if (has_lambda || is_constant_) list_.site.reset();
    mutate_expression(list_, range, skip_lambda);
    if (!has_lambda) narrower_.narrow_casts(range);
  }

  MutationList& list_;
  const SourceTokens& tokens_;
  TypeNarrower narrower_;
  bool is_function_;
  bool is_constant_ = false;  // the compiler may have to evaluate what is being read
};

}  // namespace

void mutate_c_source(MutationList& list, bool is_function) {
  CMutator(list, is_function).scope({0, list.tokens().size()});
}

}  // namespace judge::mutate

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "base/text.hpp"
#include "mutate/rules.hpp"

namespace judge::mutate {
namespace {

using Swaps = std::vector<std::pair<std::string_view, std::string_view>>;

const Swaps kComparisonSwaps{{"<", "<="}, {"<", ">"},  {"<=", "<"},  {"<=", ">="}, {">", ">="},
                             {">", "<"},  {">=", ">"}, {">=", "<="}, {"==", "!="}, {"!=", "=="}};
const Swaps kArithmeticSwaps{{"+", "-"},   {"-", "+"},   {"*", "+"},    {"/", "*"},   {"//", "*"},
                             {"//", "/"},  {"**", "*"},  {"+=", "-="},  {"+=", "="},  {"-=", "+="},
                             {"*=", "+="}, {"/=", "*="}, {"//=", "*="}, {"&", "|"},   {"|", "&"},
                             {"^", "|"},   {"&=", "|="}, {"|=", "="},   {"^=", "|="}, {"<<", ">>"},
                             {">>", "<<"}, {">>>", "<<"}};
const Swaps kPythonCallSwaps{
    {"any", "all"}, {"all", "any"}, {"popleft", "pop"}, {"sorted", "list"}};

// Each of these stands in for the other.
const Swaps kOppositeLogic{{"&&", "||"}, {"and", "or"}};
const Swaps kOppositeConstants{{"true", "false"}, {"True", "False"}, {"MIN_VALUE", "MAX_VALUE"}};
const Swaps kOppositeCalls{{"min", "max"},
                           {"min_element", "max_element"},
                           {"lower_bound", "upper_bound"},
                           {"bisect_left", "bisect_right"},
                           {"floor", "ceil"}};
const Swaps kOppositeJavaCalls{{"pollFirst", "pollLast"}, {"peekFirst", "peekLast"},
                               {"addFirst", "addLast"},   {"firstKey", "lastKey"},
                               {"floorKey", "lowerKey"},  {"ceilingKey", "higherKey"}};

/// What binds less tightly than "and" and "or".
constexpr auto kLooserThanLogic =
    ", ; ? : = := += -= *= /= %= &= |= ^= return yield if else for lambda";

class ExpressionMutator {
 public:
  ExpressionMutator(MutationList& list, TokenRange range)
      : list_(list), tokens_(list.tokens()), range_(range) {}

  void visit(std::size_t index) {
    if (tokens_.is_number(index)) return change_number(index);
    swap("constant", kOppositeConstants, index, around(index), true);
    swap("arithmetic", {{"++", "--"}, {"--", "++"}}, index, around(index));
    if (tokens_.is(index + 1, "(") && tokens_.is_name(index)) change_call(index);
    if (tokens_.is(index, "! not")) drop_prefix("logic", index);
    if (index > range_.begin && tokens_.ends_operand(index - 1)) return change_binary(index);
    if (tokens_.is(index, "-") && !tokens_.is_number(index + 1)) drop_prefix("arithmetic", index);
  }

 private:
  [[nodiscard]] TokenRange clamp(std::size_t begin, std::size_t end) const {
    return {std::max(begin, range_.begin), std::min(end, range_.end)};
  }

  /// An operator with its operands.
  [[nodiscard]] TokenRange around(std::size_t index) const {
    const bool is_last = tokens_.closes(index + 1) || tokens_.is(index + 1, ", ; : ?") ||
                         tokens_.is_name(index) ||
                         (tokens_.is(index, "++ --") && tokens_.ends_operand(index - 1));
    const std::size_t right = tokens_.is(index + 1, "in") ? index + 2 : index + 1;
    return clamp(tokens_.operand_start(index), is_last ? index + 1 : tokens_.operand_end(right));
  }

  void swap(std::string_view kind, const Swaps& swaps, std::size_t index, TokenRange shown,
            bool both_ways = false) {
    for (const auto& [from, to] : swaps) {
      if (from == tokens_[index].text) list_.replace(kind, {index, index + 1}, to, shown);
      if (both_ways && to == tokens_[index].text)
        list_.replace(kind, {index, index + 1}, from, shown);
    }
  }

  void drop_prefix(std::string_view kind, std::size_t index) {
    const TokenRange shown = around(index);
    if (index + 1 >= shown.end) return;
    list_.replace(kind, {index, index + 2}, tokens_[index + 1].text, shown);
  }

  void change_binary(std::size_t index) {
    if (tokens_.opens(index) || tokens_.closes(index + 1) || tokens_.closes(index)) return;
    if (tokens_.is(index, "<< >>") && !is_shift(index)) return;
    if (tokens_.is(index, "&& || and or")) return change_logic(index);
    if (joins_strings(index)) return;
    const TokenRange shown = around(index);
    swap("comparison", kComparisonSwaps, index, shown);
    swap("arithmetic", kArithmeticSwaps, index, shown);
    if (tokens_.is(index, "%") && shown.begin < index)
      list_.replace("arithmetic", shown, tokens_.text_of({shown.begin, index}), shown);
  }

  /// Java has no other operator for strings, and each try would cost a compilation.
  [[nodiscard]] bool joins_strings(std::size_t index) const {
    if (tokens_.dialect() != Dialect::kJava || !tokens_.is(index, "+")) return false;
    return tokens_[index - 1].text.starts_with('"') || tokens_[index + 1].text.starts_with('"');
  }

  /// As opposed to reading or writing a stream.
  [[nodiscard]] bool is_shift(std::size_t index) const {
    if (tokens_.dialect() != Dialect::kC) return true;
    if (tokens_.is_number(index - 1)) return !tokens_.is(index - 2, "<<");
    return tokens_.is_number(index + 1) &&
           (tokens_.is(index, ">>") || !tokens_.mentions(range_, "cout cerr"));
  }

  void change_logic(std::size_t index) {
    const bool is_and = tokens_.is(index, "&& and");
    const auto bounds = [&](std::size_t other) {
      return tokens_.is(other, kLooserThanLogic) || tokens_.is(other, "|| or") ||
             (is_and && tokens_.is(other, "&& and")) ||
             (tokens_.dialect() == Dialect::kJava && tokens_.is(other, "->"));
    };
    std::size_t begin = index;
    while (begin > range_.begin && !bounds(begin - 1) && !tokens_.opens(begin - 1))
      begin = tokens_[begin - 1].partner;
    std::size_t end = index + 1;
    while (end < range_.end && !bounds(end) && !tokens_.closes(end)) end = tokens_.after(end);
    const TokenRange both = clamp(begin, end);
    swap("logic", kOppositeLogic, index, both, true);
    // In a chain, each operator drops its right side, and the first one its left side too.
    if (!tokens_.is(both.begin - 1, tokens_[index].text))
      list_.replace("dropped-condition", both, tokens_.text_of({index + 1, both.end}), both);
    const std::string_view right = tokens_.text_of({index, both.end});
    const std::string_view left = tokens_.text_of({both.begin, index});
    const std::size_t left_end = tokens_[both.begin].offset + left.size();
    if (left.empty()) return;
    list_.add("dropped-condition",
              {{left_end, tokens_[index].offset + right.size() - left_end, ""}}, both);
  }

  void change_call(std::size_t index) {
    const bool is_python = tokens_.dialect() == Dialect::kPython;
    const TokenRange call = clamp(tokens_.operand_start(index + 1), tokens_.after(index + 1));
    const TokenRange arguments = tokens_.inside(index + 1);
    swap("call", kOppositeCalls, index, call, true);
    if (is_python) swap("call", kPythonCallSwaps, index, call);
    if (tokens_.dialect() == Dialect::kJava) swap("call", kOppositeJavaCalls, index, call, true);
    if (arguments.empty()) return;
    if (tokens_.is(index, "abs fabs llabs"))
      list_.replace("call", call, tokens_.text_of({index + 1, arguments.end + 1}), call);
    if (!is_python || !tokens_.is(index, "range")) return;
    const std::vector<TokenRange> parts = tokens_.split(arguments, ",");
    const TokenRange stop = parts[parts.size() == 1 ? 0 : 1];
    if (stop.empty() || tokens_.is(stop.begin, "*")) return;
    const std::string text(tokens_.text_of(stop));
    if (parts.size() == 1) list_.replace("off-by-one", stop, "1, " + text, call);
    // The rule for constants does the same to n + 1.
    if (tokens_.is_number(stop.end - 1)) return;
    for (const char* step : {" - 1", " + 1"}) list_.replace("off-by-one", stop, text + step, call);
  }

  void change_number(std::size_t index) {
    std::string text = replace_all(replace_all(tokens_[index].text, "'", ""), "_", "");
    const auto offer = [&](std::string_view kind, const std::string& number) {
      list_.replace(kind, {index, index + 1}, number, around_number(index));
    };
    long long value = 0;
    const char* const end = text.data() + text.size();
    const auto [rest, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc() || (text.size() > 1 && text[0] == '0' && is_digit(text[1]))) return;
    const std::string suffix(rest, end);
    if (int exponent = 0; lower_case(suffix).starts_with('e')) {
      // An infinity that is too small, or an epsilon that is too large.
      std::from_chars(rest + 1, end, exponent);
      if (exponent != 0) offer("constant", fmt::format("{}e{}", value, exponent / 2));
      return;
    }
    if (!suffix.empty() && !is_one_of(lower_case(suffix), "l ll u ul ull")) return;
    // Changing the comparison instead gives the same program.
    const bool is_bound = !tokens_.is(index + 1, "+ - * / // % << >> **");
    if (!is_bound || !tokens_.is(index - 1, "< >="))
      offer("off-by-one", fmt::format("{}{}", static_cast<unsigned long long>(value) + 1, suffix));
    if (value == 1 && is_negated(index)) {
      list_.replace("off-by-one", {index - 1, index + 1}, '0' + suffix, around_number(index));
    } else if (value > 0 && (!is_bound || !tokens_.is(index - 1, "<= >"))) {
      offer("off-by-one", fmt::format("{}{}", value - 1, suffix));
    }
    if (value == 0 && tokens_.is(index - 1, "=") && suffix.empty()) offer("off-by-one", "-1");
    if (lower_case(suffix).ends_with('l') && tokens_.is(index + 1, "* <<"))
      offer("narrower-type", std::to_string(value));
  }

  [[nodiscard]] bool is_negated(std::size_t index) const {
    return index > range_.begin && tokens_.is(index - 1, "-") && !tokens_.ends_operand(index - 2);
  }

  /// With its operator, or else with the bracket that it is in.
  [[nodiscard]] TokenRange around_number(std::size_t index) const {
    std::size_t begin = is_negated(index) ? index - 1 : index;
    const auto is_operator = [&](std::size_t other) {
      return tokens_[other].kind == SourceToken::Kind::kMark && !tokens_.opens(other) &&
             !tokens_.closes(other) && !tokens_.is(other, ", ; : ?");
    };
    if (is_operator(begin - 1)) return {tokens_.operand_start(begin - 1), index + 1};
    if (is_operator(index + 1)) return clamp(begin, tokens_.operand_end(index + 2));
    while (begin > 0 && !tokens_.opens(begin - 1)) begin = tokens_[begin - 1].partner;
    const bool is_block = begin == 0 || tokens_.mentions(tokens_.inside(begin - 1), ";");
    if (is_block || (begin < range_.begin && tokens_.dialect() == Dialect::kPython)) return range_;
    return {tokens_.is(begin - 1, "{") ? begin - 1 : tokens_.operand_start(begin - 1),
            tokens_.after(begin - 1)};
  }

  MutationList& list_;
  const SourceTokens& tokens_;
  TokenRange range_;
};

}  // namespace

void mutate_expression(MutationList& list, TokenRange range,
                       const std::function<std::size_t(std::size_t)>& skip) {
  const SourceTokens& tokens = list.tokens();
  ExpressionMutator mutator(list, range);
  for (std::size_t index = range.begin; index < range.end;) {
    const bool is_template = tokens.opens(index) && tokens.is(index, "<");
    const std::size_t next = is_template ? tokens.after(index) : skip ? skip(index) : index;
    if (next == index) mutator.visit(index);
    index = std::max(next, index + 1);
  }
}

void drop_condition(MutationList& list, TokenRange condition) {
  if (condition.empty()) return;
  const bool is_python = list.tokens().dialect() == Dialect::kPython;
  const bool has_initialiser = list.tokens().is(condition.begin - 1, ";");
  const TokenRange shown =
      has_initialiser ? condition
                      : TokenRange{condition.begin - (is_python ? 1 : 2), condition.end + 1};
  const std::string gap = is_python && list.tokens().is(condition.begin, "(") ? " " : "";
  const bool is_java = list.tokens().dialect() == Dialect::kJava;
  list.replace("dropped-condition", condition,
               is_python ? gap + "True"
               : is_java ? "true"
                         : "1",
               shown);
  list.replace("dropped-condition", condition,
               is_python ? gap + "False"
               : is_java ? "false"
                         : "0",
               shown);
}

}  // namespace judge::mutate

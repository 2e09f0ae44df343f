#include <algorithm>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "input/expression.hpp"

namespace judge::input {
namespace {

using Op = Expression::Op;

constexpr std::size_t kLongestExpression = 200;  // which also bounds the recursion
constexpr int kMostExponent = 36;

bool is_name_byte(int byte) {
  return is_digit(byte) || byte == '_' || is_letter(byte);
}

/// Stands for `whole` / 10^`decimals`, so that no bound needs floating point.
struct Scaled {
  Expression whole;
  int decimals = 0;
};

Expression rescale(Scaled value, int decimals) {
  const int shift = decimals - value.decimals;
  return combine(shift < 0 ? Op::kDivide : Op::kMultiply, std::move(value.whole),
                 constant(power_of_ten(std::abs(shift))));
}

Scaled align(Op op, Scaled left, Scaled right) {
  const int decimals = std::max(left.decimals, right.decimals);
  return {combine(op, rescale(std::move(left), decimals), rescale(std::move(right), decimals)),
          decimals};
}

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, const Scope& scope, int decimals)
      : text_(trim(text)), rest_(text_), scope_(scope), decimals_(decimals) {}

  Expression parse() {
    if (text_.size() > kLongestExpression) fail("it is longer than 200 characters");
    Scaled result = sum();
    if (!trim(rest_).empty()) fail("expected an operator before " + quote(trim(rest_)));
    if (result.decimals > decimals_ && result.whole.is_constant() &&
        result.whole.number % power_of_ten(result.decimals - decimals_) != 0) {
      fail(decimals_ == 0 ? "it is not a whole number" : "it has more decimals than the value");
    }
    Expression whole = rescale(std::move(result), decimals_);
    if (whole.number < kLeastInt || whole.number > kMostInt) {
      fail(decimals_ == 0 ? "it does not fit in 64 bits (-2^63 to 2^63-1)"
                          : "with its decimals it does not fit in 64 bits; use fewer decimals");
    }
    return whole;
  }

 private:
  [[noreturn]] void fail(std::string_view reason) const {
    throw InputError(fmt::format("cannot use {} as a bound: {}", quote(text_), reason));
  }

  bool take(char sign) {
    rest_ = trim(rest_);
    return take_adjacent(sign);
  }

  bool take_adjacent(char sign) {
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void close() {
    if (!take(')')) fail("a \")\" is missing");
  }

  Scaled sum() {
    Scaled left = product();
    while (true) {
      const bool adds = take('+');
      if (!adds && !take('-')) return left;
      left = align(adds ? Op::kAdd : Op::kSubtract, left, product());
    }
  }

  Scaled product() {
    Scaled left = signed_power();
    while (true) {
      const bool multiplies = take('*');
      if (!multiplies && !take('/')) return left;
      const Scaled right = signed_power();
      if (multiplies) {
        left = {combine(Op::kMultiply, left.whole, right.whole), left.decimals + right.decimals};
      } else {
        left = {combine(Op::kDivide, rescale(left, decimals_ + right.decimals), right.whole),
                decimals_};
      }
    }
  }

  Scaled signed_power() {
    if (take('-')) return align(Op::kSubtract, {}, signed_power());
    Scaled base = atom();
    if (!take('^')) return base;
    const Scaled exponent = signed_power();
    if (base.decimals != 0 || exponent.decimals != 0) fail("a power needs whole numbers");
    if (exponent.whole.number < 0) {
      if (base.whole.number != 10 || exponent.whole.number < -kMostExponent) {
        fail("only 10 can have a negative exponent, down to -36");
      }
      return {constant(1), static_cast<int>(-exponent.whole.number)};
    }
    return {combine(Op::kPower, base.whole, exponent.whole)};
  }

  Scaled atom() {
    if (take('(')) {
      Scaled inner = sum();
      close();
      return inner;
    }
    if (!rest_.empty() && is_digit(rest_[0])) return number();
    const std::string name = word();
    if (take('[')) return element_of(name);
    if (!take('(')) return value_of(name, Name::Holds::kNumber);
    if (name == "len" || name == "sum") {
      Scaled result =
          name == "len" ? value_of(word(), Name::Holds::kLength) : of_row(Op::kSum, word());
      close();
      return result;
    }
    if (name != "min" && name != "max") fail("the functions are min, max, len and sum");
    Scaled result = operand_of(name == "min" ? Op::kLeastElement : Op::kGreatestElement);
    while (take(',')) result = align(name == "min" ? Op::kMin : Op::kMax, result, sum());
    close();
    return result;
  }

  /// The first operand of min or max, which may be a whole row if it is the only one.
  Scaled operand_of(Op op_of_row) {
    const auto row = std::ranges::find(scope_, trim(rest_.substr(0, rest_.find(')'))), &Name::text);
    const bool is_row = row != scope_.end() && row->holds == Name::Holds::kRow;
    return is_row ? of_row(op_of_row, word()) : sum();
  }

  Scaled element_of(const std::string& row) {
    Scaled element = of_row(Op::kElement, row);
    const Scaled place = sum();
    if (place.decimals != 0) fail("the place of an element must be a whole number");
    if (place.whole.is_constant() && place.whole.number < 1) fail("elements count from 1");
    if (!take(']')) fail("a \"]\" is missing");
    element.whole.operands.push_back(place.whole);
    return element;
  }

  [[nodiscard]] Scaled of_row(Op op, const std::string& row) const {
    Scaled result = value_of(row, Name::Holds::kRow);
    result.whole.op = op;
    return result;
  }

  std::string word() {
    rest_ = trim(rest_);
    std::string name(rest_.begin(), std::ranges::find_if_not(rest_, is_name_byte));
    if (name.empty()) {
      fail("expected a number or a name " + (rest_.empty() ? "at its end" : "at " + quote(rest_)));
    }
    rest_.remove_prefix(name.size());
    return name;
  }

  /// Appends digits to `value`, and returns how many there were.
  int digits(Wide& value) {
    int count = 0;
    for (; !rest_.empty() && (is_digit(rest_[0]) || rest_[0] == '_'); rest_.remove_prefix(1)) {
      if (rest_[0] == '_') continue;
      value = apply(Op::kAdd, multiply(value, 10), rest_[0] - '0');
      ++count;
    }
    if (count == 0) fail("a number lacks its digits");
    return count;
  }

  Scaled number() {
    Wide value = 0;
    digits(value);
    int decimals = take_adjacent('.') ? digits(value) : 0;
    if (take_adjacent('e') || take_adjacent('E')) {
      const bool is_negative = !take_adjacent('+') && take_adjacent('-');
      Wide exponent = 0;
      digits(exponent);
      if (exponent > kMostExponent) fail("it does not fit in 64 bits (-2^63 to 2^63-1)");
      decimals += static_cast<int>(is_negative ? exponent : -exponent);
    }
    if (value == kHuge || decimals > kMostExponent) fail("a number has too many digits");
    for (; decimals > 0 && value % 10 == 0; --decimals) value /= 10;
    if (decimals >= 0) return {constant(value), decimals};
    return {constant(multiply(value, power_of_ten(-decimals)))};
  }

  [[nodiscard]] Scaled value_of(const std::string& text, Name::Holds wanted) const {
    const auto name = std::ranges::find(scope_, text, &Name::text);
    if (name == scope_.end()) {
      std::vector<std::string> known;
      for (const Name& other : scope_) known.push_back(other.text);
      fail(fmt::format("no value named {} comes before it{}", quote(text),
                       known.empty() ? "" : "; " + suggest(text, known)));
    }
    const bool has_length = name->holds == Name::Holds::kLength || name->holds == Name::Holds::kRow;
    if (wanted == Name::Holds::kLength) {
      if (!has_length) fail(text + " has no length");
      return {{.op = Op::kSlot, .slot = name->slot}};
    }
    if (name->holds != wanted) {
      if (wanted == Name::Holds::kRow) fail(text + " is not a row of numbers or strings");
      fail(fmt::format("{} is not a single number{}", text,
                       has_length ? "; its length is len(" + text + ")" : ""));
    }
    if (name->decimals > 0 && decimals_ == 0) fail(text + " is not a whole number");
    return {{.op = Op::kSlot, .slot = name->slot}, name->decimals};
  }

  std::string_view text_;
  std::string_view rest_;
  const Scope& scope_;
  int decimals_;
};

}  // namespace

Expression parse_expression(std::string_view text, const Scope& scope, int decimals) {
  return ExpressionParser(text, scope, decimals).parse();
}

bool is_name(std::string_view text) {
  return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, is_name_byte);
}

}  // namespace judge::input

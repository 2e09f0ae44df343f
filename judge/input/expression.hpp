#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace judge::input {

/// Every number of an input. A real is held multiplied by ten to the power of its decimals.
using Int = std::int64_t;
__extension__ using Wide = __int128;

inline constexpr Int kLeastInt = std::numeric_limits<Int>::min();
inline constexpr Int kMostInt = std::numeric_limits<Int>::max();
inline constexpr int kMostDecimals = 18;

/// Arithmetic stops at this magnitude and stays there, so that min(2^n, 100) holds for any n.
inline constexpr Wide kHuge = Wide{1} << 120;

class DivisionByZero : public InputError {
 public:
  DivisionByZero() : InputError("a bound divides by zero") {}
};

struct Interval {
  Wide least = -kHuge;
  Wide most = kHuge;

  [[nodiscard]] bool empty() const { return least > most; }
};

/// Arithmetic on earlier values, which it finds in numbered slots.
struct Expression {
  enum class Op { kNumber, kSlot, kAdd, kSubtract, kMultiply, kDivide, kPower, kMin, kMax };

  Op op = Op::kNumber;
  Wide number = 0;
  std::size_t slot = 0;
  std::vector<Expression> operands;  // two, or none

  [[nodiscard]] bool is_constant() const { return op == Op::kNumber; }
  [[nodiscard]] const char* sign() const {
    return std::array{"", "", "+", "-", "*", "/", "^", "min", "max"}.at(static_cast<int>(op));
  }
};

[[nodiscard]] Expression constant(Wide number);

/// Folds constants. May throw DivisionByZero.
[[nodiscard]] Expression combine(Expression::Op op, Expression left, Expression right);

/// Division rounds down. May throw DivisionByZero.
[[nodiscard]] Wide apply(Expression::Op op, Wide left, Wide right);
[[nodiscard]] Wide multiply(Wide left, Wide right);
[[nodiscard]] Wide power_of_ten(int exponent);

[[nodiscard]] inline Wide evaluate(const Expression& expression, const std::vector<Int>& slots) {
  if (expression.op == Expression::Op::kNumber) return expression.number;
  if (expression.op == Expression::Op::kSlot) return slots[expression.slot];
  return apply(expression.op, evaluate(expression.operands[0], slots),
               evaluate(expression.operands[1], slots));
}

/// Holds every result that the slots allow, and perhaps more.
[[nodiscard]] Interval estimate(const Expression& expression, const std::vector<Interval>& slots);

[[nodiscard]] std::vector<std::size_t> slots_in(const Expression& expression);
[[nodiscard]] std::string canonical(const Expression& expression);

/// 1500 with three decimals is "1.5".
[[nodiscard]] std::string show_number(Wide number, int decimals = 0);

/// A value that an expression may name.
struct Name {
  enum class Holds { kNumber, kLength, kNothing };

  std::string text;
  std::size_t slot = 0;
  Holds holds = Holds::kNumber;
  int decimals = 0;
};
using Scope = std::vector<Name>;

/// The result is multiplied by 10^`decimals`. Throws InputError, which does not name the place.
[[nodiscard]] Expression parse_expression(std::string_view text, const Scope& scope, int decimals);

[[nodiscard]] bool is_name(std::string_view text);

}  // namespace judge::input

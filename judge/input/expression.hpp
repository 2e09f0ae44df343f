#pragma once

#include <algorithm>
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

/// A bound has no value for this input.
class UndefinedBound : public InputError {
 public:
  explicit UndefinedBound(const char* why = "a bound divides by zero") : InputError(why) {}
};

struct Interval {
  Wide least = -kHuge;
  Wide most = kHuge;

  [[nodiscard]] bool empty() const { return least > most; }
};

/// The numbers of a row, or the lengths of its strings.
struct RowValues {
  std::vector<Int> elements;
  Wide sum = 0;
  Interval span{kHuge, -kHuge};

  void add(Int number) {
    elements.push_back(number);
    sum += number;
    span = {std::min<Wide>(span.least, number), std::max<Wide>(span.most, number)};
  }
};

/// The earlier values of an input.
struct Slots {
  explicit Slots(std::size_t count) : numbers(count), rows(count) {}

  Int& operator[](std::size_t slot) { return numbers[slot]; }
  Int operator[](std::size_t slot) const { return numbers[slot]; }

  std::vector<Int> numbers;
  std::vector<RowValues> rows;  // only those that a bound refers to
};

/// What the values can be, where they are not all known.
struct SlotHulls {
  explicit SlotHulls(std::size_t count) : numbers(count), elements(count), sums(count) {}

  Interval& operator[](std::size_t slot) { return numbers[slot]; }

  std::vector<Interval> numbers;
  std::vector<Interval> elements;
  std::vector<Interval> sums;
};

/// Arithmetic on earlier values, which it finds in numbered slots.
struct Expression {
  enum class Op {
    kNumber,
    kSlot,
    kAdd,
    kSubtract,
    kMultiply,
    kDivide,
    kPower,
    kMin,
    kMax,
    // Of the row in the slot:
    kSum,
    kLeastElement,
    kGreatestElement,
    kElement,  // whose place, from 1, is the one operand
  };

  Op op = Op::kNumber;
  Wide number = 0;
  std::size_t slot = 0;
  std::vector<Expression> operands;

  [[nodiscard]] bool is_constant() const { return op == Op::kNumber; }
  [[nodiscard]] bool is_of_row() const { return op >= Op::kSum; }
  [[nodiscard]] const char* sign() const {
    return std::array{"",    "",    "+",   "-",     "*",        "/",      "^",
                      "min", "max", "sum", "least", "greatest", "element"}
        .at(static_cast<int>(op));
  }
};

[[nodiscard]] Expression constant(Wide number);

/// Folds constants. May throw UndefinedBound.
[[nodiscard]] Expression combine(Expression::Op op, Expression left, Expression right);

/// Division rounds down. May throw UndefinedBound.
[[nodiscard]] Wide apply(Expression::Op op, Wide left, Wide right);
[[nodiscard]] Wide multiply(Wide left, Wide right);
[[nodiscard]] Wide power_of_ten(int exponent);

[[nodiscard]] Wide evaluate_on_row(const Expression& expression, const Slots& slots);

/// May throw UndefinedBound.
[[nodiscard]] inline Wide evaluate(const Expression& expression, const Slots& slots) {
  if (expression.op == Expression::Op::kNumber) return expression.number;
  if (expression.op == Expression::Op::kSlot) return slots[expression.slot];
  if (expression.is_of_row()) return evaluate_on_row(expression, slots);
  return apply(expression.op, evaluate(expression.operands[0], slots),
               evaluate(expression.operands[1], slots));
}

/// Holds every result that the slots allow, and perhaps more.
[[nodiscard]] Interval estimate(const Expression& expression, const SlotHulls& slots);

[[nodiscard]] std::vector<std::size_t> slots_in(const Expression& expression);
[[nodiscard]] std::vector<std::size_t> rows_in(const Expression& expression);
[[nodiscard]] std::string canonical(const Expression& expression);

/// 1500 with three decimals is "1.5".
[[nodiscard]] std::string show_number(Wide number, int decimals = 0);

/// A value that an expression may name.
struct Name {
  enum class Holds { kNumber, kLength, kRow, kNothing };  // a row has a length too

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

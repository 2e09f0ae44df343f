#include "input/expression.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

namespace judge::input {
namespace {

using Op = Expression::Op;

Wide magnitude(Wide number) {
  return number < 0 ? -number : number;
}

Wide add(Wide left, Wide right) {
  if (magnitude(left) == kHuge) return left;
  if (magnitude(right) == kHuge) return right;
  return std::clamp(left + right, -kHuge, kHuge);
}

Wide divide(Wide left, Wide right) {
  if (right == 0) throw UndefinedBound();
  if (magnitude(left) == kHuge) return right < 0 ? -left : left;
  const bool was_rounded_up = left % right != 0 && (left < 0) != (right < 0);
  return left / right - (was_rounded_up ? 1 : 0);
}

Wide power(Wide base, Wide exponent) {
  if (exponent < 0 && magnitude(base) != 1) return 0;
  Wide result = 1;
  for (exponent = magnitude(exponent); exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = multiply(result, base);
    base = multiply(base, base);
  }
  return result;
}

/// For an operation that is monotone in each operand.
Interval between_corners(Op op, const Interval& left, const Interval& right) {
  const auto [least, most] =
      std::minmax({apply(op, left.least, right.least), apply(op, left.least, right.most),
                   apply(op, left.most, right.least), apply(op, left.most, right.most)});
  return {least, most};
}

Interval estimate_quotient(const Interval& left, Interval right) {
  if (right.least == 0) right.least = 1;
  if (right.most == 0) right.most = -1;
  if (right.empty()) return {kHuge, -kHuge};  // no result, which empties the range that it bounds
  if (right.least < 0 && right.most > 0) return {};
  return between_corners(Op::kDivide, left, right);
}

}  // namespace

Wide multiply(Wide left, Wide right) {
  constexpr Wide kSafe = Wide{1} << 60;
  const bool is_safe = magnitude(left) < kSafe && magnitude(right) < kSafe;
  if (is_safe || right == 0 || magnitude(left) <= kHuge / magnitude(right)) return left * right;
  return (left < 0) == (right < 0) ? kHuge : -kHuge;
}

Wide power_of_ten(int exponent) {
  return power(10, exponent);
}

Wide apply(Op op, Wide left, Wide right) {
  switch (op) {
    case Op::kAdd:
      return add(left, right);
    case Op::kSubtract:
      return add(left, -right);
    case Op::kMultiply:
      return multiply(left, right);
    case Op::kDivide:
      return divide(left, right);
    case Op::kPower:
      return power(left, right);
    case Op::kMin:
      return std::min(left, right);
    default:
      return std::max(left, right);
  }
}

Expression constant(Wide number) {
  return {.number = number};
}

Expression combine(Op op, Expression left, Expression right) {
  if (left.is_constant() && right.is_constant()) {
    return constant(apply(op, left.number, right.number));
  }
  if (right.is_constant()) {
    if (right.number == 0 && (op == Op::kAdd || op == Op::kSubtract)) return left;
    if (right.number == 1 && (op == Op::kMultiply || op == Op::kDivide)) return left;
    if (right.number == 0 && op == Op::kDivide) throw UndefinedBound();
  }
  Expression result{.op = op};
  result.operands.push_back(std::move(left));
  result.operands.push_back(std::move(right));
  return result;
}

Wide evaluate_on_row(const Expression& expression, const Slots& slots) {
  const RowValues& row = slots.rows[expression.slot];
  if (expression.op == Op::kSum) return row.sum;
  const Wide place = expression.op == Op::kElement ? evaluate(expression.operands[0], slots) : 1;
  if (place < 1 || place > std::ssize(row.elements))
    throw UndefinedBound("a bound names an element that its row does not have");
  if (expression.op == Op::kElement) return row.elements[static_cast<std::size_t>(place - 1)];
  return expression.op == Op::kLeastElement ? row.span.least : row.span.most;
}

Interval estimate(const Expression& expression, const SlotHulls& slots) {
  if (expression.op == Op::kNumber) return {expression.number, expression.number};
  if (expression.op == Op::kSlot) return slots.numbers[expression.slot];
  if (expression.op == Op::kSum) return slots.sums[expression.slot];
  if (expression.is_of_row()) return slots.elements[expression.slot];
  const Interval left = estimate(expression.operands[0], slots);
  const Interval right = estimate(expression.operands[1], slots);
  if (expression.op == Op::kDivide) return estimate_quotient(left, right);
  if (expression.op == Op::kPower && left.least < 0) {
    const Wide most = power(std::max(-left.least, left.most), std::max<Wide>(right.most, 0));
    return {-most, most};
  }
  return between_corners(expression.op, left, right);
}

std::vector<std::size_t> slots_in(const Expression& expression) {
  if (expression.op == Op::kSlot) return {expression.slot};
  std::vector<std::size_t> slots;
  for (const Expression& operand : expression.operands) {
    for (const std::size_t slot : slots_in(operand)) slots.push_back(slot);
  }
  return slots;
}

std::vector<std::size_t> rows_in(const Expression& expression) {
  std::vector<std::size_t> slots(expression.is_of_row() ? 1 : 0, expression.slot);
  for (const Expression& operand : expression.operands) {
    for (const std::size_t slot : rows_in(operand)) slots.push_back(slot);
  }
  return slots;
}

std::string canonical(const Expression& expression) {
  if (expression.op == Op::kNumber) return show_number(expression.number);
  if (expression.op == Op::kSlot) return fmt::format("${}", expression.slot);
  if (expression.is_of_row()) {
    return fmt::format("{}(${},{})", expression.sign(), expression.slot,
                       expression.operands.empty() ? "" : canonical(expression.operands[0]));
  }
  return fmt::format("{}({},{})", expression.sign(), canonical(expression.operands[0]),
                     canonical(expression.operands[1]));
}

std::string show_number(Wide number, int decimals) {
  std::string text;
  Wide rest = magnitude(number);
  for (int place = 0; rest > 0 || place <= decimals; ++place, rest /= 10) {
    const auto digit = static_cast<char>('0' + rest % 10);
    if (place == decimals && !text.empty()) text += '.';
    if (place >= decimals || digit != '0' || !text.empty()) text += digit;
  }
  if (number < 0) text += '-';
  return {text.rbegin(), text.rend()};
}

}  // namespace judge::input

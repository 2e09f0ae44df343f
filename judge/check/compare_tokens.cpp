#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <optional>

#include <fmt/core.h>

#include "base/text.hpp"
#include "check/compare.hpp"
#include "check/cursor.hpp"

namespace judge {
namespace {

/// Tokens are compared in pieces of this size, and a longer one is never a number.
constexpr std::size_t kPiece = 4096;

class TokenReader {
 public:
  TokenReader(const Fd& file, bool ignore_case)
      : file_(file), cursor_(file), ignore_case_(ignore_case) {}

  /// Moves to the next token and reads its first piece, which is empty at the end of the file.
  void next_token() {
    skip_space();
    start_ = cursor_.offset();
    // The end of the file counts as one more token on the last line that has any.
    if (cursor_.line() != line_ && cursor_.peek() != Cursor::kEnd) {
      line_ = cursor_.line();
      index_ = 0;
    }
    ++index_;
    next_piece();
    is_at_end_ = piece_.empty();
  }

  void next_piece() {
    piece_.clear();
    for (int byte = cursor_.peek();
         byte != Cursor::kEnd && !is_space(byte) && piece_.size() < kPiece; byte = cursor_.peek()) {
      piece_ += static_cast<char>(ignore_case_ ? lower_case(byte) : byte);
      cursor_.advance();
    }
  }

  /// Passes over the space before the next token, and returns whether the other's is the same.
  bool has_same_space(TokenReader& other, Comparer::Spacing spacing) {
    if (spacing == Comparer::Spacing::kExact) {
      for (; is_space(cursor_.peek()) && cursor_.peek() == other.cursor_.peek(); cursor_.advance())
        other.cursor_.advance();
      return !is_space(cursor_.peek()) && !is_space(other.cursor_.peek());
    }
    const bool are_alike = skip_space() == other.skip_space();
    return are_alike || index_ == 0 || cursor_.peek() == Cursor::kEnd ||
           other.cursor_.peek() == Cursor::kEnd;
  }

  [[nodiscard]] const std::string& piece() const { return piece_; }
  [[nodiscard]] bool is_at_end() const { return is_at_end_; }
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] std::size_t index() const { return index_; }

  /// The token, from a little before its byte `focus`.
  [[nodiscard]] std::string show(std::size_t focus) const {
    if (is_at_end_) return "the end of the output";
    const std::size_t skipped = focus > 50 ? focus - 20 : 0;
    return (skipped > 0 ? "…" : "") + show_until(file_, start_ + skipped, " \t\n\v\f\r");
  }

 private:
  /// Returns whether there was a line break.
  bool skip_space() {
    const std::size_t before = cursor_.line();
    while (is_space(cursor_.peek())) cursor_.advance();
    return cursor_.line() != before;
  }

  const Fd& file_;
  Cursor cursor_;
  bool ignore_case_;
  std::string piece_;
  std::uint64_t start_ = 0;
  std::size_t line_ = 1;
  std::size_t index_ = 0;
  bool is_at_end_ = false;
};

/// Decimal only: hexadecimal, inf and nan are text.
std::optional<long double> to_number(const std::string& token) {
  if (token.empty() || token.size() >= kPiece ||
      token.find_first_not_of("0123456789+-.eE") != std::string::npos) {
    return std::nullopt;
  }
  char* end = nullptr;
  const long double value = std::strtold(token.c_str(), &end);
  if (*end != '\0' || !std::isfinite(value)) return std::nullopt;
  return value;
}

/// The sign, the significant digits and the power of ten: equal for equal values of any length.
std::string canonical_form(const std::string& number) {
  const std::size_t mark = std::min(number.find_first_of("eE"), number.size());
  const long written = mark < number.size() ? std::strtol(&number[mark + 1], nullptr, 10) : 0;
  std::string digits = number.substr(0, mark);
  std::erase_if(digits, [](char sign) { return sign == '+' || sign == '-'; });
  const auto point = static_cast<long>(std::min(digits.find('.'), digits.size()));
  std::erase(digits, '.');
  const std::size_t first = digits.find_first_not_of('0');
  if (first == std::string::npos) return "0";
  return fmt::format(
      "{}{}e{}", number[0] == '-' ? "-" : "",
      digits.substr(first, digits.find_last_not_of('0') - first + 1),
      std::clamp(written, -1'000'000L, 1'000'000L) + point - static_cast<long>(first));
}

bool is_within_error(long double answer, long double output, long double allowed) {
  // Decimal fractions are not exact in binary, so a value right on the bound can land just past it.
  const long double rounding = allowed * std::numeric_limits<double>::epsilon() +
                               2 * std::abs(answer) * std::numeric_limits<long double>::epsilon();
  return std::abs(output - answer) <= allowed + rounding;
}

bool numbers_match(const std::string& answer, const std::string& output, const Comparer& comparer) {
  if (!comparer.tolerance && !comparer.absolute && !comparer.relative) return false;
  const auto expected = to_number(answer);
  const auto got = to_number(output);
  if (!expected || !got) return false;
  if (!comparer.tolerance) {
    return is_within_error(
        *expected, *got,
        std::max<long double>(comparer.absolute.value_or(0),
                              comparer.relative.value_or(0) * std::abs(*expected)));
  }
  const bool is_integer = answer.find_first_of(".eE") == std::string::npos;
  return is_integer ? canonical_form(answer) == canonical_form(output)
                    : is_close(*expected, *got, *comparer.tolerance);
}

}  // namespace

bool is_close(long double answer, long double output, double tolerance) {
  return is_within_error(answer, output, tolerance * std::max(1.0L, std::abs(answer)));
}

CheckResult compare_tokens(const Comparer& comparer, const Fd& answer, const Fd& output) {
  TokenReader expected(answer, comparer.ignore_case);
  TokenReader got(output, comparer.ignore_case);
  do {
    if (comparer.spacing != Comparer::Spacing::kFree &&
        !expected.has_same_space(got, comparer.spacing)) {
      return {
          false,
          fmt::format("line {}, after token {}: the {} from the answer's", got.line(), got.index(),
                      comparer.spacing == Comparer::Spacing::kExact ? "spacing differs"
                                                                    : "line breaks differ"),
          expected.line(), got.line()};
    }
    expected.next_token();
    got.next_token();
    std::size_t matched = 0;
    for (; expected.piece().size() == kPiece && expected.piece() == got.piece();
         matched += kPiece) {
      expected.next_piece();
      got.next_piece();
    }
    if (expected.piece() == got.piece()) continue;
    if (matched == 0 && numbers_match(expected.piece(), got.piece(), comparer)) {
      continue;
    }
    matched += std::ranges::mismatch(expected.piece(), got.piece()).in1 - expected.piece().begin();
    const TokenReader& place = got.is_at_end() ? expected : got;
    return {false,
            fmt::format("line {}, token {}: expected {}, got {}", place.line(), place.index(),
                        expected.show(matched), got.show(matched)),
            expected.line(), got.line()};
  } while (!expected.is_at_end());
  return {};
}

}  // namespace judge

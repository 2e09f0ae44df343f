#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "check/compare.hpp"
#include "check/cursor.hpp"
#include "check/numbers.hpp"

namespace judge::check {
namespace {

/// Tokens are compared in pieces of this size, so that a number is always whole.
constexpr std::size_t kPiece = kTooLongForANumber;

/// A place in a reader's buffer, small enough to be kept in registers.
struct Position {
  const char* next;
  const char* end;
  std::size_t line;
  std::size_t index;  // of the token on its line

  void enter_token() {
    for (; next != end && is_space(*next); ++next) {
      line += *next == '\n' ? 1 : 0;
      index = *next == '\n' ? 0 : index;
    }
    ++index;
  }

  /// Returns whether the token ends within the buffer.
  bool leave_token() {
    while (next != end && !is_space(*next)) ++next;
    return next != end;
  }
};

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
    while (cursor_.peek() != Cursor::kEnd && !is_space(cursor_.peek()) && piece_.size() < kPiece) {
      const std::string_view text = cursor_.buffered().substr(0, kPiece - piece_.size());
      const std::size_t count = std::ranges::find_if(text, is_space) - text.begin();
      piece_.append(text, 0, count);
      cursor_.skip(count, 0);
    }
    if (ignore_case_) piece_ = lower_case(piece_);
  }

  /// Only right after a token.
  [[nodiscard]] Position position() const {
    const std::string_view text = cursor_.buffered();
    return {text.data(), text.data() + text.size(), line_, index_};
  }

  void move_to(const Position& position) {
    cursor_.skip(position.next - cursor_.buffered().data(), position.line - line_);
    line_ = position.line;
    index_ = position.index;
  }

  /// Passes over the space before the next token, and returns whether the other's is the same.
  bool has_same_space(TokenReader& other, Comparer::Spacing spacing) {
    if (spacing == Comparer::Spacing::kExact) {
      for (; is_space(cursor_.peek()) && cursor_.peek() == other.cursor_.peek(); cursor_.advance())
        other.cursor_.advance();
      return !is_space(cursor_.peek()) && !is_space(other.cursor_.peek());
    }
    const bool has_same_breaks = skip_space() == other.skip_space() || index_ == 0;
    const bool are_alike = spacing == Comparer::Spacing::kEveryLineBreak
                               ? cursor_.line() == other.cursor_.line()
                               : has_same_breaks;
    return are_alike || cursor_.peek() == Cursor::kEnd || other.cursor_.peek() == Cursor::kEnd;
  }

  [[nodiscard]] const std::string& piece() const { return piece_; }
  [[nodiscard]] bool is_at_end() const { return is_at_end_; }
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] std::uint64_t start() const { return start_; }
  [[nodiscard]] std::uint64_t offset() const { return cursor_.offset(); }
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

/// Whether the gaps between two pairs of positions are alike.
bool has_same_space(const Position& answer_from, const Position& answer_to,
                    const Position& output_from, const Position& output_to,
                    Comparer::Spacing spacing) {
  if (spacing == Comparer::Spacing::kFree) return true;
  if (spacing == Comparer::Spacing::kLineBreaks)
    return (answer_from.line == answer_to.line) == (output_from.line == output_to.line);
  if (spacing == Comparer::Spacing::kEveryLineBreak) return answer_to.line == output_to.line;
  return std::equal(answer_from.next, answer_to.next, output_from.next, output_to.next);
}

bool are_equivalent(std::string_view answer, std::string_view output, const Comparer& comparer) {
  const auto fold = [](char byte) { return lower_case(byte); };
  return (comparer.ignore_case && std::ranges::equal(answer, output, {}, fold, fold)) ||
         numbers_match(answer, output, comparer);
}

/// Passes over the tokens that match, as long as both lie whole in the buffers. This is only a
/// short cut: whatever it stops at is read again by the general loop, which alone rejects.
void skip_matching_tokens(TokenReader& expected, TokenReader& got, const Comparer& comparer) {
  Position left = expected.position();
  Position right = got.position();
  for (;;) {
    Position answer = left;
    Position output = right;
    answer.enter_token();
    output.enter_token();
    if (!has_same_space(left, answer, right, output, comparer.spacing)) break;
    const char* answer_start = answer.next;
    const char* output_start = output.next;
    const char* stop = answer.next + std::min(answer.end - answer.next, output.end - output.next);
    for (; answer.next != stop && *answer.next == *output.next && !is_space(*answer.next);
         ++answer.next)
      ++output.next;
    if (answer.next == stop) break;
    if (!is_space(*answer.next) || !is_space(*output.next)) {
      if (!answer.leave_token() || !output.leave_token()) break;
      if (!are_equivalent({answer_start, answer.next}, {output_start, output.next}, comparer))
        break;
    }
    left = answer;
    right = output;
  }
  expected.move_to(left);
  got.move_to(right);
}

}  // namespace

CheckResult compare_tokens(const Comparer& comparer, const Fd& answer, const Fd& output) {
  TokenReader expected(answer, comparer.ignore_case);
  TokenReader got(output, comparer.ignore_case);
  do {
    if (expected.index() > 0) skip_matching_tokens(expected, got, comparer);
    if (comparer.spacing != Comparer::Spacing::kFree &&
        !expected.has_same_space(got, comparer.spacing)) {
      return {
          false,
          fmt::format("line {}, after token {}: the {} from the answer's", got.line(), got.index(),
                      comparer.spacing == Comparer::Spacing::kExact ? "spacing differs"
                                                                    : "line breaks differ"),
          expected.line(),
          got.line(),
          expected.offset(),
          got.offset()};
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
            expected.line(),
            got.line(),
            expected.start() + matched,
            got.start() + matched};
  } while (!expected.is_at_end());
  return {};
}

}  // namespace judge::check

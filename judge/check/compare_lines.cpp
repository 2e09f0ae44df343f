#include <algorithm>
#include <optional>
#include <vector>

#include <fmt/core.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "check/compare.hpp"
#include "check/cursor.hpp"

namespace judge::check {
namespace {

bool is_blank(int byte) {
  return is_space(byte) && byte != '\n';
}

bool ends_line(int byte) {
  return byte == '\n' || byte == Cursor::kEnd;
}

/// Whether only blanks are left on the line. If so, moves on to the next one.
bool finish_line(Cursor& cursor) {
  while (is_blank(cursor.peek())) cursor.advance();
  if (!ends_line(cursor.peek())) return false;
  if (cursor.peek() == '\n') cursor.advance();
  return true;
}

std::string show_line(const Fd& file, std::uint64_t start, std::uint64_t focus) {
  if (start >= size_of(file)) return "the end of the output";
  const std::uint64_t skipped = focus > 50 ? focus - 20 : 0;
  return fmt::format("\"{}{}\"", skipped > 0 ? "…" : "", show_until(file, start + skipped, "\r\n"));
}

struct HashedLine {
  Digest digest;
  std::uint64_t start;
  std::size_t number;
};

/// Reads lines of any length as hashes, without trailing blanks. Passes over blank lines.
class LineHasher {
 public:
  LineHasher(const Fd& file, bool ignore_case) : cursor_(file), ignore_case_(ignore_case) {}

  std::optional<HashedLine> next() {
    while (cursor_.peek() != Cursor::kEnd) {
      const std::uint64_t start = cursor_.offset();
      const std::size_t number = cursor_.line();
      if (const auto digest = hash_line()) return HashedLine{*digest, start, number};
    }
    return std::nullopt;
  }

 private:
  std::optional<Digest> hash_line() {
    bool has_text = false;
    for (int byte = cursor_.peek(); !ends_line(byte); byte = cursor_.peek()) {
      cursor_.advance();
      pending_ += static_cast<char>(ignore_case_ ? lower_case(byte) : byte);
      if (is_blank(byte)) continue;
      has_text = true;
      if (pending_.size() >= 4096) hasher_.add_bytes(std::exchange(pending_, {}));
    }
    if (cursor_.peek() == '\n') cursor_.advance();
    while (!pending_.empty() && is_blank(pending_.back())) pending_.pop_back();
    const Digest digest = hasher_.add_bytes(pending_).finish();
    pending_.clear();
    return has_text ? std::optional(digest) : std::nullopt;
  }

  Cursor cursor_;
  bool ignore_case_;
  Hasher hasher_;
  std::string pending_;
};

struct WantedLine {
  Digest digest;
  std::size_t count;
};

/// Sorted by hash.
std::vector<WantedLine> count_lines(const Fd& file, bool ignore_case) {
  std::vector<WantedLine> lines;
  LineHasher reader(file, ignore_case);
  while (const auto line = reader.next()) lines.push_back({line->digest, 1});
  std::ranges::sort(lines, {}, &WantedLine::digest);
  // Only the first of equal lines is ever looked up.
  for (std::size_t i = lines.size(); i-- > 1;) {
    if (lines[i - 1].digest == lines[i].digest) lines[i - 1].count += lines[i].count;
  }
  return lines;
}

}  // namespace

CheckResult compare_lines(const Comparer& comparer, const Fd& answer, const Fd& output) {
  Cursor expected(answer);
  Cursor got(output);
  const auto fold = [&](int byte) { return comparer.ignore_case ? lower_case(byte) : byte; };
  for (std::size_t line = 1; expected.peek() != Cursor::kEnd || got.peek() != Cursor::kEnd;
       ++line) {
    const std::uint64_t answer_start = expected.offset();
    const std::uint64_t output_start = got.offset();
    while (!ends_line(expected.peek()) && fold(expected.peek()) == fold(got.peek())) {
      expected.advance();
      got.advance();
    }
    const std::uint64_t matched = expected.offset() - answer_start;
    if (finish_line(expected) && finish_line(got)) continue;
    return {false,
            fmt::format("line {}, byte {}: expected {}, got {}", line, matched + 1,
                        show_line(answer, answer_start, matched),
                        show_line(output, output_start, matched)),
            line,
            line,
            answer_start + matched,
            output_start + matched};
  }
  return {};
}

CheckResult compare_unordered_lines(const Comparer& comparer, const Fd& answer, const Fd& output) {
  std::vector<WantedLine> wanted = count_lines(answer, comparer.ignore_case);
  const auto find = [&](const HashedLine& line) {
    const auto found = std::ranges::lower_bound(wanted, line.digest, {}, &WantedLine::digest);
    return found != wanted.end() && found->digest == line.digest ? &*found : nullptr;
  };
  std::string surplus;
  std::size_t output_line = 1;
  std::uint64_t output_offset = 0;
  LineHasher got(output, comparer.ignore_case);
  std::size_t matched = 0;
  while (const auto line = got.next()) {
    WantedLine* match = find(*line);
    if (match != nullptr && match->count > 0) {
      --match->count;
      ++matched;
    } else if (surplus.empty()) {
      output_line = line->number;
      output_offset = line->start;
      surplus = fmt::format("line {}: got {}, which the answer has {}", line->number,
                            show_line(output, line->start, 0),
                            match == nullptr ? "nowhere" : "fewer times");
    }
  }
  if (matched == wanted.size()) return {surplus.empty(), surplus, 1, output_line, 0, output_offset};
  LineHasher expected(answer, comparer.ignore_case);
  std::optional<HashedLine> missing = expected.next();
  while (find(missing.value())->count == 0) missing = expected.next();
  return {
      false,
      fmt::format("{}{}line {} of the answer, {}, is missing", surplus, surplus.empty() ? "" : "; ",
                  missing->number, show_line(answer, missing->start, 0)),
      missing->number,
      output_line,
      missing->start,
      output_offset};
}

}  // namespace judge::check

// Without a description, any integer may count the tokens of later lines, the characters of later
// words, or a block of lines. Each guess is tried, and the validators tell which was right.

#include <memory>
#include <set>

#include "base/text.hpp"
#include "stress/changes.hpp"

namespace judge::stress {
namespace {

constexpr std::size_t kMostCounts = 24;
constexpr std::size_t kMostLinesCutAlone = 12;
constexpr std::size_t kLongestHeader = 4;  // tokens on a line that may hold counts

using Line = std::vector<std::string>;
using Lines = std::vector<Line>;

template <typename Items>
void erase_span(Items& items, std::size_t first, std::size_t count) {
  items.erase(items.begin() + first, items.begin() + first + count);
}

/// What the count at a token is taken to count.
struct Guess {
  std::size_t line = 0;
  std::size_t place = 0;
  std::size_t count = 0;
  bool counts_across = false;        // tokens and characters
  std::optional<std::size_t> block;  // the first of the lines that it counts
  std::size_t block_size = 0;        // one less than the count for the edges of a tree
};

/// Takes the span out of the lines and words that are as long as the count, up to line `end`.
void cut_across(Lines& lines, const Guess& guess, Span span, std::size_t end) {
  for (std::size_t i = guess.line; i < end; ++i) {
    Line& line = lines[i];
    const std::size_t first = i == guess.line ? guess.place + 1 : 0;
    if (line.size() - first == guess.count) {
      erase_span(line, first + span.first, span.count);
    } else if (line.size() == first + 1 && line[first].size() == guess.count) {
      line[first].erase(span.first, span.count);
    }
  }
}

/// Lowers the numbers that come after the dropped places, and at most the count.
void renumber(Lines& lines, const Guess& guess, Span span) {
  for (std::size_t i = guess.line + 1; i < lines.size(); ++i) {
    for (std::string& word : lines[i]) {
      const auto tokens = tokens_of(word, false);
      if (tokens.empty() || tokens[0].number.value_or(0) <= 0) continue;
      const auto number = static_cast<std::size_t>(*tokens[0].number);
      if (number <= span.first || number > guess.count) continue;
      word = std::to_string(
          std::max({number - std::min(number, span.count), span.first, std::size_t{1}}));
    }
  }
}

class LineCutter {
 public:
  explicit LineCutter(const std::string& text) : tokens_(tokens_of(text, false)) {
    Lines lines(std::ranges::count(text, '\n') + (text.ends_with('\n') ? 0 : 1));
    for (const Token& token : tokens_)
      lines[token.line].push_back(text.substr(token.bytes.first, token.bytes.count));
    lines_ = std::make_shared<const Lines>(std::move(lines));
  }

  std::vector<Change> list() {
    const Lines& lines = *lines_;
    std::size_t counts = 0;
    for (std::size_t i = 0, place = 0; i < tokens_.size() && counts < kMostCounts; ++i) {
      const Token& token = tokens_[i];
      place = i > 0 && tokens_[i - 1].line == token.line ? place + 1 : 0;
      if (token.number.value_or(0) <= 0 || (place > 0 && lines[token.line].size() > kLongestHeader))
        continue;
      if (add_guesses({token.line, place, static_cast<std::size_t>(*token.number)})) ++counts;
    }
    if (!tokens_.empty() && tokens_[0].number.value_or(0) > 1) add_case_cuts(*tokens_[0].number);
    for (const Span span : spans_within(lines.size()))
      add([=](Lines& copy) { erase_span(copy, span.first, span.count); });
    for (std::size_t line = 0; line < std::min(lines.size(), kMostLinesCutAlone); ++line)
      add_lone_cuts(line);
    return std::move(changes_);
  }

 private:
  void add(std::function<void(Lines&)> edit) {
    changes_.emplace_back([lines = lines_, edit = std::move(edit)] {
      Lines copy = *lines;
      edit(copy);
      std::string text;
      for (const Line& line : copy) text += join(line, " ") + '\n';
      return text;
    });
  }

  [[nodiscard]] bool fits_across(const Guess& guess, std::size_t index) const {
    const Line& line = (*lines_)[index];
    const std::size_t first = index == guess.line ? guess.place + 1 : 0;
    return line.size() - first == guess.count ||
           (line.size() == first + 1 && line[first].size() == guess.count);
  }

  /// Returns whether the count fits anything.
  bool add_guesses(Guess guess) {
    const Lines& lines = *lines_;
    const std::size_t before = changes_.size();
    for (std::size_t line = guess.line; line < lines.size(); ++line)
      guess.counts_across |= fits_across(guess, line);
    if (guess.counts_across) add_cuts(guess);
    const bool may_be_square = guess.counts_across;
    for (const std::size_t size : {guess.count, guess.count - 1}) {
      if (size == 0 || size >= lines.size() - guess.line) continue;
      for (const std::size_t start :
           std::set{guess.line + 1, guess.line + 2, lines.size() - size}) {
        if (start + size > lines.size()) continue;
        guess.block = start;
        guess.block_size = size;
        for (const bool across : std::set{false, may_be_square}) {
          guess.counts_across = across;
          add_cuts(guess);
        }
      }
    }
    return changes_.size() > before;
  }

  void add_cuts(const Guess& guess) {
    const std::size_t behind = guess.block ? guess.count - guess.block_size : 0;
    const std::size_t all = lines_->size();
    for (Span span : spans_within(guess.count - behind)) {
      span.first += behind;
      add_cut(guess, span, all, false);
      if (!guess.block && guess.line + 2 < all) add_cut(guess, span, guess.line + 2, false);
      if (!guess.block || behind > 0) add_cut(guess, span, all, true);
    }
    if (behind == 0 || guess.counts_across) return;
    // A tree's edge goes with one of its ends, which becomes the other.
    for (const Span span : spans_within(guess.block_size)) {
      if (span.count == 1) add_contraction(guess, *guess.block + span.first);
    }
  }

  void add_cut(const Guess& guess, Span span, std::size_t end, bool renumbers) {
    add([=](Lines& lines) {
      lines[guess.line][guess.place] = std::to_string(guess.count - span.count);
      if (guess.counts_across) cut_across(lines, guess, span, end);
      if (guess.block)
        erase_span(lines, *guess.block + span.first - (guess.count - guess.block_size), span.count);
      if (renumbers) renumber(lines, guess, span);
    });
  }

  void add_contraction(const Guess& guess, std::size_t edge) {
    if ((*lines_)[edge].size() < 2) return;
    add([=](Lines& lines) {
      const Line ends = lines[edge];
      const std::string last = std::to_string(guess.count);
      lines[guess.line][guess.place] = std::to_string(guess.count - 1);
      for (std::size_t i = *guess.block; i < *guess.block + guess.block_size; ++i) {
        for (std::size_t end = 0; end < std::min<std::size_t>(lines[i].size(), 2); ++end) {
          if (lines[i][end] == ends[1]) lines[i][end] = ends[0];
          if (lines[i][end] == last) lines[i][end] = ends[1];
        }
      }
      erase_span(lines, edge, 1);
    });
  }

  /// The first number may count cases of several lines each.
  void add_case_cuts(std::size_t cases) {
    const std::size_t size = (lines_->size() - 1) / cases;
    if (size < 2 || (*lines_)[0].empty()) return;
    for (const Span span : spans_within(cases)) {
      add([=](Lines& lines) {
        lines[0][0] = std::to_string(cases - span.count);
        erase_span(lines, 1 + span.first * size, span.count * size);
      });
    }
  }

  void add_lone_cuts(std::size_t index) {
    const Line& line = (*lines_)[index];
    if (line.size() > 1) {
      for (const Span span : spans_within(line.size()))
        add([=](Lines& lines) { erase_span(lines[index], span.first, span.count); });
    } else if (!line.empty()) {
      for (const Span span : spans_within(line[0].size()))
        add([=](Lines& lines) { lines[index][0].erase(span.first, span.count); });
    }
  }

  std::vector<Token> tokens_;
  std::shared_ptr<const Lines> lines_;
  std::vector<Change> changes_;
};

/// Where the elements of each array start, and last where it closes; the outer ones first.
std::vector<std::vector<std::size_t>> arrays_in(std::string_view text) {
  std::vector<std::vector<std::size_t>> arrays;
  std::vector<std::size_t> open;
  bool is_in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char symbol = text[at];
    if (symbol == '\\') ++at;
    if (symbol == '"') is_in_string = !is_in_string;
    if (is_in_string) continue;
    if (symbol == '[') {
      open.push_back(arrays.size());
      arrays.emplace_back();
    }
    if (open.empty() || (symbol != '[' && symbol != ',' && symbol != ']')) continue;
    arrays[open.back()].push_back(at + 1);
    if (symbol == ']') open.pop_back();
  }
  return arrays;
}

std::vector<Change> json_cuts(const std::string& text) {
  const auto shared = std::make_shared<const std::string>(text);
  std::vector<Change> changes;
  const auto add = [&](std::size_t first, std::size_t count) {
    changes.emplace_back([=] { return std::string(*shared).erase(first, count); });
  };
  auto arrays = arrays_in(text);
  arrays.resize(std::min(arrays.size(), kMostCounts));
  for (const std::vector<std::size_t>& starts : arrays) {
    for (const Span span : spans_within(starts.size() - 1)) {
      const std::size_t end = span.first + span.count;
      // The last element has no comma of its own, so it takes the one before it.
      const bool is_last = end + 1 == starts.size();
      const std::size_t first = starts[span.first] - (is_last && span.first > 0 ? 1 : 0);
      add(first, starts[end] - (is_last ? 1 : 0) - first);
    }
  }
  std::size_t words = 0;
  for (const Token& token : tokens_of(text, true)) {
    if (token.number || ++words > kMostCounts) continue;
    for (const Span span : spans_within(token.bytes.count))
      add(token.bytes.first + span.first, span.count);
  }
  return changes;
}

}  // namespace

std::vector<Change> text_cuts(const std::string& text, bool is_json) {
  return is_json ? json_cuts(text) : LineCutter(text).list();
}

}  // namespace judge::stress

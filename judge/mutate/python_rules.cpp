#include <utility>

#include "mutate/rules.hpp"

namespace judge::mutate {
namespace {

constexpr auto kBlockKeywords = "if elif else while for with try except finally def class async";
constexpr auto kInertKeywords = "import from global nonlocal assert pass raise @ ...";

class PythonMutator {
 public:
  PythonMutator(MutationList& list, bool is_function)
      : list_(list), tokens_(list.tokens()), is_function_(is_function) {}

  void run() {
    bool is_in_leftover_test = false;
    for (std::size_t begin = 0, end = 0; end < tokens_.size(); ++end) {
      if (tokens_[end].kind != SourceToken::Kind::kLineEnd) continue;
      const TokenRange range{std::exchange(begin, end + 1), end};
      if (range.empty()) continue;
      const std::size_t offset = tokens_[range.begin].offset;
      if (offset == 0 || tokens_.source()[offset - 1] == '\n')
        is_in_leftover_test = is_function_ && tokens_.mentions(range, "__name__ print");
      if (!is_in_leftover_test) line(range);
    }
  }

 private:
  void line(TokenRange range) {
    const std::size_t first = range.begin;
    const bool is_case = tokens_.is(first, "match case") && tokens_.is(range.end - 1, ":");
    if (is_case) return;
    if (tokens_.is(first, kBlockKeywords)) {
      const TokenRange head{first + 1, tokens_.find(range, ":")};
      if (tokens_.is(first, "def")) assigned_.clear();
      if (tokens_.is(first, "if elif while for") && !tokens_.mentions(head, "__name__")) {
        mutate_expression(list_, head);
        if (tokens_.is(first, "if elif")) drop_condition(list_, head);
        if (tokens_.is(first, "while") && can_run_once(head))
          list_.replace("dropped-loop", {first, first + 1}, "if", head);
      }
      range.begin = head.end + 1;
    }
    for (const TokenRange part : tokens_.split(range, ";")) {
      if (!part.empty()) statement(part);
    }
  }

  [[nodiscard]] std::size_t column_of(std::size_t index) const {
    const std::size_t offset = tokens_[index].offset;
    return offset - (tokens_.source().substr(0, offset).rfind('\n') + 1);
  }

  /// As an `if`, the loop with this condition would leave its `break` to an outer one.
  [[nodiscard]] bool can_run_once(TokenRange condition) const {
    if (condition.end == condition.begin + 1 && tokens_.is(condition.begin, "True 1")) return false;
    const std::size_t column = column_of(condition.begin - 1);
    const auto ends_line = [&](std::size_t index) {
      return tokens_[index].kind == SourceToken::Kind::kLineEnd;
    };
    for (std::size_t i = condition.end; i < tokens_.size(); ++i) {
      if (ends_line(i - 1) && !ends_line(i) && column_of(i) <= column) break;
      if (tokens_.is(i, "break continue")) return false;
    }
    return true;
  }

  void statement(TokenRange range) {
    const std::size_t first = range.begin;
    const bool is_docstring = tokens_[first].kind == SourceToken::Kind::kString &&
                              tokens_[range.end - 1].kind == SourceToken::Kind::kString;
    if (is_docstring || tokens_.is(first, kInertKeywords) ||
        tokens_.mentions(range, "setrecursionlimit stack_size stderr"))
      return;
    const std::size_t equals = tokens_.find(range, "=");
    const bool is_annotated = tokens_.is(first + 1, ":");
    mutate_expression(list_, {is_annotated ? equals : first, range.end});
    // Without a name's first assignment, any run that gets here fails.
    bool defines = is_annotated;
    const TokenRange targets{first, equals < range.end ? equals : first};
    for (const TokenRange target : tokens_.split(targets, ",")) {
      if (target.end == target.begin + 1)
        defines |= assigned_.insert(tokens_[target.begin].text).second;
    }
    if (!defines) list_.drop_statement(range, "pass");
  }

  MutationList& list_;
  const SourceTokens& tokens_;
  bool is_function_;
  std::set<std::string_view> assigned_;
};

}  // namespace

void mutate_python_source(MutationList& list, bool is_function) {
  PythonMutator(list, is_function).run();
}

}  // namespace judge::mutate

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "mutate/tokens.hpp"

namespace judge::mutate {
namespace {

constexpr auto kCommonOperators = "<<= >>= ... << <= >= == != += -= *= /= %= &= |= ^= ->";
constexpr auto kCOperators = "<=> && || ++ -- :: >>>=";
constexpr auto kPythonOperators = "**= //= ** // >> :=";
constexpr auto kStringPrefixes = "r b f u l u8 rb br rf fr lr ur u8r";

}  // namespace

/// Makes the tokens that a compiler's parser would get, with no macro expanded: whole numbers,
/// operators and strings, no directives, and no code that they plainly leave out. In C, ">>" comes
/// as two tokens, since it may close two templates. In Python, each logical line has a token for
/// its end.
class SourceTokens::Preprocessor {
 public:
  explicit Preprocessor(SourceTokens& result) : result_(result) {}

  void run() {
    while (next_) step(take());
    if (is_python_) add(Kind::kLineEnd, source_.substr(source_.size()));
  }

 private:
  using Kind = language::CodeToken::Kind;
  enum class Branch { kUnknown, kTaken, kLeftOut };

  language::CodeToken take() { return std::exchange(next_, lexer_.next()).value(); }

  /// The next token, if it starts where `text` ends. Else an empty mark.
  [[nodiscard]] language::CodeToken touching(std::string_view text) const {
    return next_ && next_->text.begin() == text.end() ? *next_ : language::CodeToken();
  }

  std::string_view join_next(std::string_view text) { return {text.begin(), take().text.end()}; }

  void add(Kind kind, std::string_view text) {
    if (std::ranges::count(branches_, Branch::kLeftOut) == 0)
      result_.tokens_.push_back(
          {kind, text, static_cast<std::size_t>(text.data() - source_.data())});
  }

  void step(const language::CodeToken& token) {
    const Kind following = touching(token.text).kind;
    if (token.kind == Kind::kLineEnd) {
      if (is_python_ && depth_ == 0) add(token.kind, token.text);
    } else if (token.text == "#") {
      read_directive();
    } else if (token.kind == Kind::kNumber || (token.text == "." && following == Kind::kNumber)) {
      read_number(token.text);
    } else if (following == Kind::kString && is_one_of(lower_case(token.text), kStringPrefixes)) {
      add(Kind::kString, join_next(token.text));
    } else if (token.kind == Kind::kMark) {
      read_operator(token.text);
    } else {
      add(token.kind, token.text);
    }
  }

  void read_number(std::string_view text) {
    const bool is_hexadecimal = lower_case(text).starts_with("0x");
    const auto continues = [&](const language::CodeToken& token) {
      if (is_one_of(token.text, "+ -")) return !is_hexadecimal && lower_case(text.back()) == 'e';
      return token.kind == Kind::kWord || token.kind == Kind::kNumber || token.text == "." ||
             (token.text.starts_with('\'') && !is_python_);
    };
    while (continues(touching(text))) text = join_next(text);
    add(Kind::kNumber, text);
  }

  void read_operator(std::string_view text) {
    if (is_one_of(text, "( [ {")) ++depth_;
    if (is_one_of(text, ") ] }") && depth_ > 0) --depth_;
    for (const std::size_t length : {4U, 3U, 2U}) {
      const std::string_view whole = source_.substr(text.data() - source_.data(), length);
      if (!is_one_of(whole, kCommonOperators) &&
          !is_one_of(whole, is_python_ ? kPythonOperators : kCOperators))
        continue;
      while (text.size() < whole.size()) text = join_next(text);
    }
    add(Kind::kMark, text);
  }

  /// Empty at the end of the line.
  std::string_view take_from_line() {
    return next_ && next_->kind != Kind::kLineEnd ? take().text : std::string_view();
  }

  void read_directive() {
    const std::string_view directive = take_from_line();
    const std::string_view name = take_from_line();
    std::string_view rest = name;
    while (next_ && next_->kind != Kind::kLineEnd) rest = join_next(rest);
    if (directive == "define") {
      defined_.insert(name);
      result_.macros_.push_back(rest);
    }
    if (directive.starts_with("if")) branches_.push_back(branch_for(directive, name));
    if (branches_.empty()) return;
    Branch& branch = branches_.back();
    if (directive.starts_with("el") && branch != Branch::kUnknown)
      branch = branch == Branch::kTaken ? Branch::kLeftOut : Branch::kUnknown;
    if (directive == "endif") branches_.pop_back();
  }

  /// Knows the conditions that authors put around code for their own machine.
  [[nodiscard]] Branch branch_for(std::string_view directive, std::string_view name) const {
    if (directive == "if") return name == "0" ? Branch::kLeftOut : Branch::kUnknown;
    const bool is_defined = defined_.contains(name);
    if (!is_defined && !is_one_of(name, "LOCAL DEBUG _DEBUG")) return Branch::kUnknown;
    return is_defined == (directive == "ifdef") ? Branch::kTaken : Branch::kLeftOut;
  }

  SourceTokens& result_;
  std::string_view source_ = result_.source_;
  bool is_python_ = result_.dialect_ == Dialect::kPython;
  language::Lexer lexer_{source_,
                         is_python_ ? language::Syntax::kPython : language::Syntax::kLikeC};
  std::optional<language::CodeToken> next_ = lexer_.next();
  std::size_t depth_ = 0;  // of brackets
  std::vector<Branch> branches_;
  std::set<std::string_view> defined_{"ONLINE_JUDGE"};
};

void SourceTokens::preprocess() {
  Preprocessor(*this).run();
}

}  // namespace judge::mutate

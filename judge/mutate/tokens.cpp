#include "mutate/tokens.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace judge::mutate {
namespace {

constexpr auto kTypeWords =
    "auto bool char const constexpr double extern float inline int long mutable register short "
    "signed static thread_local typename unsigned void volatile __int128";
constexpr auto kCKeywords =
    "and break case catch class co_return continue default delete do else enum for goto if "
    "namespace new not operator or return struct switch template throw try typedef using while";
constexpr auto kJavaTypeWords =
    "boolean byte char double final float int long short static var void volatile";
constexpr auto kJavaKeywords =
    "assert break case catch class continue default do else enum extends finally for if implements "
    "instanceof interface new return switch synchronized throw throws try while yield";
constexpr auto kPythonKeywords =
    "and as assert async await break class continue def del elif else except finally for from "
    "global if import in is lambda nonlocal not or pass raise return try while with yield";
constexpr auto kStandardTemplates =
    "array bitset complex const_cast deque dynamic_cast function get greater initializer_list less "
    "list map multimap multiset numeric_limits optional pair priority_queue queue reinterpret_cast "
    "set shared_ptr span stack static_cast template tuple unique_ptr unordered_map unordered_set "
    "vector";

}  // namespace

SourceTokens::SourceTokens(std::string_view source, Dialect dialect)
    : source_(source), dialect_(dialect), beyond_{.offset = source.size()} {
  preprocess();
  pair_brackets();
  if (dialect == Dialect::kPython) return;
  pair_template_brackets();
  join_shifts();
}

void SourceTokens::pair_brackets() {
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < size(); ++i) {
    tokens_[i].partner = i;
    if (is(i, "( [ {")) open.push_back(i);
    if (!is(i, ") ] }") || open.empty()) continue;
    std::swap(tokens_[i].partner, tokens_[open.back()].partner);
    open.pop_back();
  }
}

/// The ">" for `opener` if all between could be a template's arguments, else the opener itself.
std::size_t SourceTokens::find_template_end(std::size_t opener) const {
  int depth = 0;
  for (std::size_t i = opener; i < size(); i = is(i, "( [") ? after(i) : i + 1) {
    if (dialect_ == Dialect::kJava && is(i, "?") && is(i - 1, "< ,")) continue;
    if (is(i, "; { } ) ] ? && || and or == != <= >=")) break;
    if (is(i, "<")) ++depth;
    if (is(i, ">") && --depth == 0) return i;
  }
  return opener;
}

/// Java's types start with a capital or are keywords, and its constants are seldom compared so.
bool SourceTokens::is_java_generic(std::size_t opener) const {
  const auto is_capitalised = [&](std::size_t index) {
    return is_name(index) && lower_case(tokens_[index].text[0]) != tokens_[index].text[0];
  };
  if (is(opener + 1, "> ?") || is_type_word(opener + 1)) return true;
  return is_capitalised(opener + 1) && (is_capitalised(opener - 1) || !is_name(opener - 1));
}

void SourceTokens::pair_template_brackets() {
  std::set<std::string_view> templates;
  for (std::size_t i = 1; i < size(); ++i) {
    if (!is(i, "<") || tokens_[i - 1].kind != SourceToken::Kind::kWord) continue;
    const std::size_t end = find_template_end(i);
    const bool is_template = is(i - 1, kStandardTemplates) || is(i - 2, ":: ; }") ||
                             templates.contains(tokens_[i - 1].text) || is_type_word(i + 1) ||
                             end <= i + 2 || is(end + 1, "::");
    if (end == i || !(dialect_ == Dialect::kJava ? is_java_generic(i) : is_template)) continue;
    std::swap(tokens_[i].partner, tokens_[end].partner);
    if (!is(i - 1, "template")) continue;
    const std::size_t head_end = find({end + 1, size()}, "( { = : ;");
    templates.insert((*this)[head_end - 1].text);
  }
}

void SourceTokens::join_shifts() {
  std::vector<SourceToken> joined;
  std::vector<std::size_t> new_index(size());
  for (std::size_t i = 0; i < size(); ++i) {
    const bool completes = is(i, ">") && is(i - 1, ">") && !closes(i) && !closes(i - 1) &&
                           tokens_[i].offset == tokens_[i - 1].offset + 1;
    if (completes)
      joined.back().text = source_.substr(joined.back().offset, joined.back().text.size() + 1);
    if (!completes) joined.push_back(tokens_[i]);
    new_index[i] = joined.size() - 1;
  }
  for (SourceToken& token : joined) token.partner = new_index[token.partner];
  tokens_ = std::move(joined);
}

bool SourceTokens::is(std::size_t index, std::string_view choices) const {
  return index < size() && is_one_of(tokens_[index].text, choices);
}

bool SourceTokens::is_name(std::size_t index) const {
  return (*this)[index].kind == SourceToken::Kind::kWord && !is_type_word(index) &&
         !is(index, dialect_ == Dialect::kC      ? kCKeywords
                    : dialect_ == Dialect::kJava ? kJavaKeywords
                                                 : kPythonKeywords);
}

bool SourceTokens::is_type_word(std::size_t index) const {
  return dialect_ != Dialect::kPython &&
         is(index, dialect_ == Dialect::kC ? kTypeWords : kJavaTypeWords);
}

bool SourceTokens::ends_operand(std::size_t index) const {
  if (is(index, "++ --")) return ends_operand(index - 1);
  if (is(index, ")")) return !is_type_word(index - 1) && !is(index - 1, "* &");  // not a cast
  return is_name(index) || is_number(index) || is(index, "] }") ||
         (*this)[index].kind == SourceToken::Kind::kString;
}

std::size_t SourceTokens::after(std::size_t index) const {
  return (opens(index) ? tokens_[index].partner : index) + 1;
}

TokenRange SourceTokens::inside(std::size_t opener) const {
  return {opener + 1, opens(opener) ? tokens_[opener].partner : opener + 1};
}

std::size_t SourceTokens::find(TokenRange range, std::string_view choices) const {
  std::size_t index = range.begin;
  while (index < range.end && !is(index, choices)) index = after(index);
  return std::min(index, range.end);
}

bool SourceTokens::mentions(TokenRange range, std::string_view choices) const {
  for (std::size_t i = range.begin; i < range.end; ++i) {
    if (is(i, choices)) return true;
  }
  return false;
}

std::vector<TokenRange> SourceTokens::split(TokenRange range, std::string_view separators) const {
  std::vector<TokenRange> parts;
  while (range.begin <= range.end) {
    parts.push_back({range.begin, find(range, separators)});
    range.begin = parts.back().end + 1;
  }
  return parts;
}

std::size_t SourceTokens::operand_start(std::size_t index) const {
  while (true) {
    if (closes(index - 1)) {
      index = tokens_[index - 1].partner;
      if (ends_operand(index - 1) || (closes(index - 1) && is(index - 1, ">"))) continue;
      return index;
    }
    if (!ends_operand(index - 1)) return index;
    if (is(--index, "++ --")) continue;
    if (!is(index - 1, dialect_ == Dialect::kJava ? ". ::" : ". -> ::")) return index;
    --index;
  }
}

std::size_t SourceTokens::operand_end(std::size_t index) const {
  while (is(index, "- + ! ~ * & ++ -- not")) ++index;
  const bool is_cast = is(index, "(") && !ends_operand(after(index) - 1);
  if (is_cast) return operand_end(after(index));
  index = after(index);
  while ((opens(index) && !is(index, "{")) || is(index, ". -> :: ++ --"))
    index = is(index, ". -> ::") ? index + 2 : after(index);
  return std::min(index, size());
}

std::string_view SourceTokens::text_of(TokenRange range) const {
  const std::size_t start = (*this)[range.begin].offset;
  if (range.empty()) return source_.substr(start, 0);
  const SourceToken& last = (*this)[range.end - 1];
  return source_.substr(start, last.offset + last.text.size() - start);
}

}  // namespace judge::mutate

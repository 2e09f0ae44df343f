#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "mutate/rules.hpp"

namespace judge::mutate {
namespace {

/// Lets each call of min() and max() take two different types.
std::vector<SourceEdit> type_min_and_max(const SourceTokens& tokens) {
  std::vector<SourceEdit> edits;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens.is(i, "min max") || !tokens.is(i + 1, "(") || tokens.is(i - 1, ". ->")) continue;
    if (tokens.is_type_word(i - 1) || tokens.is_name(i - 1)) return {};  // the author's own
    const std::vector<TokenRange> arguments = tokens.split(tokens.inside(i + 1), ",");
    if (arguments.size() != 2 || tokens.mentions(tokens.inside(i + 1), "{ min max")) continue;
    edits.push_back({tokens[i + 1].offset, 0,
                     fmt::format("<std::common_type_t<decltype({}), decltype({})>>",
                                 tokens.text_of(arguments[0]), tokens.text_of(arguments[1]))});
  }
  return edits;
}

}  // namespace

TypeNarrower::TypeNarrower(MutationList& list)
    : list_(list), tokens_(list.tokens()), wide_names_{"int64_t", "uint64_t", "__int128"} {
  for (const std::string_view macro : tokens_.macros()) {
    if (macro.ends_with("long") || macro.ends_with("long int") || macro.ends_with("int64_t"))
      wide_names_.insert(macro.substr(0, macro.find_first_of(" \t")));
  }
  for (std::size_t i = 0; i < tokens_.size(); ++i) {
    if (!tokens_.is(i, "typedef using")) continue;
    const bool is_typedef = tokens_.is(i, "typedef");
    const Integer aliased = integer_at(is_typedef ? i + 1 : i + 3);
    if (aliased.is_wide) wide_names_.insert(tokens_[is_typedef ? aliased.words.end : i + 1].text);
  }
}

TypeNarrower::Integer TypeNarrower::integer_at(std::size_t index) const {
  const std::size_t name = tokens_.is(index, "std") ? index + 2 : index;
  if (wide_names_.contains(tokens_[name].text)) return {{index, name + 1}, true};
  if (tokens_.is(name, "int32_t")) return {{index, name + 1}};
  TokenRange words{index, index};
  while (tokens_.is(words.end, "unsigned signed long int")) ++words.end;
  if (tokens_.is(words.end, "char short double") || tokens_.is(index - 1, "short")) return {};
  return {words, tokens_.mentions(words, "long")};
}

void TypeNarrower::narrow_declaration(TokenRange range) {
  // As in vector<vector<int>> a(n, vector<int>(n)), these can only change together.
  std::vector<TokenRange> elements;
  std::size_t first = range.begin;
  while (tokens_.is(first, "const constexpr static inline typedef")) ++first;
  if (tokens_.is(first, "using")) first += 3;
  if (const Integer own = integer_at(first); !own.words.empty()) {
    return narrow_declarators(range, own);
  }
  std::size_t template_end = 0;
  for (std::size_t i = range.begin; i < range.end && !tokens_.is(i, "{"); ++i) {
    if (tokens_.is(i, "<") && tokens_.opens(i) && !tokens_.is(i - 1, "static_cast"))
      template_end = std::max(template_end, tokens_[i].partner);
    const Integer element = i < template_end ? integer_at(i) : Integer();
    if (element.words.empty()) continue;
    if (elements.empty() || tokens_.text_of(element.words) == tokens_.text_of(elements[0]))
      elements.push_back(element.words);
    i = element.words.end - 1;
  }
  const bool is_borrowed = tokens_.is(tokens_.find(range, "& * = ( {"), "& *");
  if (elements.empty() || is_borrowed) return;
  const std::size_t name = tokens_.find(range, "= ( { , [") - 1;
  bool is_milder = false;
  for (const std::string_view narrow :
       narrower_than(integer_at(elements[0].begin), tokens_[name].text)) {
    std::vector<SourceEdit> edits;
    edits.reserve(elements.size());
    for (const TokenRange element : elements) edits.push_back(list_.edit(element, narrow));
    add(std::move(edits), {range.begin, std::min(template_end + 2, range.end)}, elements, narrow)
        .is_milder = std::exchange(is_milder, true);
  }
}

/// In "int n, a[9];" each gets its own type, or a broken n would hide whether a[] may be narrow.
void TypeNarrower::narrow_declarators(TokenRange range, Integer type) {
  const TokenRange rest{type.words.end, range.end};
  const bool is_statement = tokens_.is(range.end, ";") && !tokens_.is(range.begin - 1, "(");
  const std::vector<TokenRange> declarators =
      is_statement ? tokens_.split(rest, ",") : std::vector{rest};
  const TokenRange specifiers{range.begin, type.words.end};
  const std::string original(tokens_.text_of(specifiers));
  for (const TokenRange declarator : declarators) {
    // What is referred to keeps its type, so this could not compile.
    if (tokens_.is(declarator.begin, "& * &&")) continue;
    const std::string name(declarator.empty() ? "" : tokens_[declarator.begin].text);
    bool is_milder = false;
    for (const std::string_view narrow : narrower_than(type, name)) {
      const std::string changed =
          apply_edits(original, {list_.edit(type.words, narrow)}, tokens_[range.begin].offset);
      std::vector edits{
          declarator.begin == rest.begin
              ? list_.edit(type.words, narrow)
              : list_.edit({declarator.begin - 1, declarator.begin}, "; " + changed + ' ')};
      if (declarator.end < rest.end)
        edits.push_back(list_.edit({declarator.end, declarator.end + 1}, "; " + original + ' '));
      Mutation& mutation = add(std::move(edits), range, {type.words}, narrow);
      mutation.is_milder = std::exchange(is_milder, true);
      const std::string tail = name.empty() ? "" : ' ' + name;
      mutation.change = fmt::format("{}{} → {}{}", original, tail, changed, tail);
    }
  }
}

/// The narrowest first.
std::vector<std::string_view> TypeNarrower::narrower_than(Integer type,
                                                          std::string_view name) const {
  bool is_streamed = false;
  for (std::size_t i = 0; i < tokens_.size(); ++i) {
    if (tokens_[i].text != name) continue;
    if (tokens_.is(i - 1, "&") && tokens_.is(i - 2, ",")) return {};  // scanf would overrun it
    is_streamed |= tokens_.is(i - 1, ">>");
  }
  if (type.is_wide) return {wide_names_.contains("int") ? "signed" : "int"};
  if (is_streamed) return {"short"};  // a char would be read as a letter
  return {"signed char", "short"};
}

void TypeNarrower::narrow_casts(TokenRange range) {
  for (std::size_t i = range.begin + 1; i < range.end; ++i) {
    const Integer type = integer_at(i);
    const bool is_cast = tokens_.is(i - 1, "(") || tokens_.is(i - 2, "static_cast");
    if (!type.is_wide || !is_cast || !tokens_.closes(type.words.end)) continue;
    list_.replace("narrower-type", type.words, wide_names_.contains("int") ? "signed" : "int",
                  range);
  }
}

/// Elsewhere: the references to the type, and the templates that are spelt as the first one is.
std::vector<TokenRange> TypeNarrower::repeats_of(const std::vector<TokenRange>& places) const {
  const auto template_around = [&](std::size_t index) {
    while (tokens_.is(index - 1, ",") || tokens_.is_type_word(index - 1) ||
           tokens_.is_name(index - 1))
      --index;
    return tokens_.is(index - 1, "<") ? tokens_.text_of({index - 2, tokens_.after(index - 1)})
                                      : std::string_view();
  };
  const std::string_view own_template = template_around(places[0].begin);
  std::vector<TokenRange> repeats;
  for (std::size_t i = 0; i < tokens_.size(); ++i) {
    const TokenRange words = integer_at(i).words;
    if (words.empty()) continue;
    const bool is_repeat = tokens_.is(words.end, "& *") ||
                           (!own_template.empty() && template_around(i) == own_template);
    if (is_repeat && tokens_.text_of(words) == tokens_.text_of(places[0]) &&
        std::ranges::count(places, i, &TokenRange::begin) == 0)
      repeats.push_back(words);
    i = words.end - 1;
  }
  return repeats;
}

Mutation& TypeNarrower::add(std::vector<SourceEdit> edits, TokenRange shown,
                            const std::vector<TokenRange>& places, std::string_view narrow) {
  Mutation& mutation = list_.add("narrower-type", std::move(edits), shown);
  mutation.site.reset();
  std::vector<SourceEdit> templates;
  std::vector<SourceEdit> references;
  for (const TokenRange repeat : repeats_of(places))
    (tokens_.is(repeat.end, "& *") ? references : templates).push_back(list_.edit(repeat, narrow));
  std::vector<SourceEdit> wider = mutation.edits;
  for (const std::vector<SourceEdit>& more : {type_min_and_max(tokens_), templates, references}) {
    if (more.empty()) continue;
    wider.insert(wider.end(), more.begin(), more.end());
    std::ranges::stable_sort(wider, {}, &SourceEdit::offset);
    mutation.wider_edits.push_back(wider);
  }
  return mutation;
}

}  // namespace judge::mutate

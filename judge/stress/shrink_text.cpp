#include <charconv>
#include <map>
#include <memory>

#include "base/text.hpp"
#include "stress/changes.hpp"

namespace judge::stress {
namespace {

constexpr std::size_t kMostLoneTokens = 500;

std::optional<input::Int> integer_in(std::string_view word) {
  input::Int number = 0;
  std::from_chars(word.begin(), word.end(), number);
  return std::to_string(number) == word ? std::optional(number) : std::nullopt;
}

char blank_for(char symbol) {
  if (is_digit(symbol)) return '0';
  if (symbol >= 'a' && symbol <= 'z') return 'a';
  return symbol >= 'A' && symbol <= 'Z' ? 'A' : '.';
}

}  // namespace

std::vector<Token> tokens_of(std::string_view text, bool is_json) {
  const auto separates = [&](char symbol) {
    return is_space(symbol) ||
           (is_json && (symbol == '[' || symbol == ']' || symbol == ',' || symbol == '"'));
  };
  std::vector<Token> tokens;
  for (std::size_t at = 0, line = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    while (at < text.size() && !separates(text[at])) ++at;
    if (at > start)
      tokens.push_back({{start, at - start}, line, integer_in(text.substr(start, at - start))});
    if (at < text.size() && text[at] == '\n') ++line;
  }
  return tokens;
}

std::vector<Change> repetitions_of(const std::string& before, const std::string& after,
                                   bool is_json) {
  const std::vector<Token> earlier = tokens_of(before, is_json);
  const std::vector<Token> tokens = tokens_of(after, is_json);
  if (earlier.size() != tokens.size() || tokens.size() > kMostLoneTokens) return {};
  std::vector<std::pair<Token, input::Wide>> moves;  // the last first
  input::Wide times = 0;
  for (std::size_t i = tokens.size(); i-- > 0;) {
    const input::Wide number = tokens[i].number.value_or(0);
    const input::Wide move = number - earlier[i].number.value_or(0);
    if (move == 0 || !tokens[i].number) continue;
    moves.emplace_back(tokens[i], move);
    if (const input::Wide room = -number / move; room > 0)
      times = times == 0 ? room : std::min(times, room);
  }
  std::vector<Change> changes;
  for (; times > 0; times /= 2) {
    changes.emplace_back([after, moves, times] {
      std::string text = after;
      for (const auto& [token, move] : moves)
        text.replace(token.bytes.first, token.bytes.count,
                     input::show_number(token.number.value_or(0) + input::multiply(times, move)));
      return text;
    });
  }
  return changes;
}

std::vector<Change> text_reductions(const std::string& text, bool is_json) {
  std::vector<Change> changes = text_cuts(text, is_json);
  const std::vector<Token> tokens = tokens_of(text, is_json);
  if (tokens.size() > kMostLoneTokens) return changes;
  const auto shared = std::make_shared<const std::string>(text);
  const auto add = [&](const std::vector<Span>& places, const std::string& word) {
    changes.emplace_back([=] {
      std::string copy = *shared;
      for (std::size_t i = places.size(); i-- > 0;)
        copy.replace(places[i].first, places[i].count, word);
      return copy;
    });
  };
  const auto add_steps = [&](const std::vector<Span>& places, input::Int number) {
    for (const input::Int step : steps_from(0, number)) add(places, std::to_string(step));
    if (number < 0) add(places, std::to_string(number).substr(1));
  };
  std::map<input::Int, std::vector<Span>> equals;  // but on the first line, which holds counts
  for (const Token& token : tokens) {
    if (token.number && token.line > 0) equals[*token.number].push_back(token.bytes);
  }
  for (const auto& [number, places] : equals) {
    if (places.size() > 1) add_steps(places, number);
  }
  for (const auto& [word, line, number] : tokens) {
    if (number) add_steps({word}, *number);
    if (number || word.count > kMostLoneTokens) continue;
    for (const Span span : spans_within(word.count)) {
      const std::string before = text.substr(word.first + span.first, span.count);
      std::string after = before;
      std::ranges::transform(before, after.begin(), blank_for);
      if (after != before) add({{word.first + span.first, span.count}}, after);
    }
  }
  return changes;
}

}  // namespace judge::stress

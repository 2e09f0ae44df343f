#include "verify/answer_text.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace judge::verify {
namespace {

constexpr std::size_t kLongestVerdict = 24;
constexpr auto kWordsForNo =
    "no false nie impossible not_possible none no_solution no_answer infeasible unsolvable unsat "
    "unsatisfiable s_unsatisfiable";
constexpr auto kWordsForYes = "yes true tak possible sat satisfiable s_satisfiable";
constexpr auto kValuesForNothing = R"(-1 -1_-1 -1_-1_-1 [] [-1] [-1,-1] "" null)";

bool is_verdict_among(std::string_view line, std::string_view verdicts) {
  if (line.size() > kLongestVerdict) return false;
  while (line.ends_with('.') || line.ends_with('!')) line.remove_suffix(1);
  if (line.size() > 2 && line.starts_with('"')) line = line.substr(1, line.size() - 2);
  std::string word = lower_case(line);
  std::ranges::replace(word, ' ', '_');
  return is_one_of(word, verdicts);
}

std::vector<std::string_view> pieces_between(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (const std::string_view piece = trim(text.substr(0, end)); !piece.empty())
      pieces.push_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

}  // namespace

std::vector<std::string_view> answer_lines(std::string_view text) {
  return pieces_between(text, "\n");
}

std::vector<std::string_view> answer_tokens(std::string_view text) {
  return pieces_between(text, " \t\r\n,[]");
}

std::string_view case_label(std::string_view line) {
  const std::size_t colon = line.substr(0, kLongestVerdict).find(':');
  if (colon == std::string_view::npos || !is_letter(line[0]) || !is_digit(line[colon - 1]))
    return {};
  return line.substr(0, line.find_first_not_of(' ', colon + 1));
}

std::optional<long long> integer_in(std::string_view token) {
  long long value = 0;
  const char* const end = token.data() + token.size();
  const auto [rest, error] = std::from_chars(token.data(), end, value);
  return error == std::errc() && rest == end ? std::optional(value) : std::nullopt;
}

bool says_impossible(std::string_view line) {
  return is_verdict_among(line, kValuesForNothing) || is_verdict_among(line, kWordsForNo);
}

bool says_yes_or_no(std::string_view line) {
  return is_verdict_among(line, kWordsForYes) || is_verdict_among(line, kWordsForNo);
}

}  // namespace judge::verify

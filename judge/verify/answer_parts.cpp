#include "verify/answer_parts.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "verify/answer_text.hpp"

namespace judge::verify {

std::string with_tokens_set(std::string_view text, const Tokens& tokens, std::string_view value) {
  std::string result;
  std::size_t done = 0;
  for (const std::string_view token : tokens) {
    const auto start = static_cast<std::size_t>(token.data() - text.data());
    result.append(text.substr(done, start - done)).append(value);
    done = start + token.size();
  }
  return result.append(text.substr(done));
}

Tokens list_in(std::string_view text) {
  Tokens longest;
  Tokens column;
  for (std::string_view line : answer_lines(text)) {
    line.remove_prefix(case_label(line).size());
    Tokens tokens = answer_tokens(line);
    std::erase_if(tokens, [](std::string_view token) { return !integer_in(token); });
    if (tokens.size() == 1) column.push_back(tokens[0]);
    if (tokens.size() >= longest.size()) longest = std::move(tokens);
  }
  return longest.size() > 1 ? longest : column;
}

std::vector<long long> values_of(const Tokens& tokens) {
  std::vector<long long> values;
  for (const std::string_view token : tokens) {
    if (const auto value = integer_in(token)) values.push_back(*value);
  }
  return values;
}

bool has_repeats(const std::vector<long long>& values) {
  return std::set(values.begin(), values.end()).size() < values.size();
}

bool is_numbering(const std::vector<long long>& values) {
  if (values.size() < kShortestList || has_repeats(values)) return false;
  const auto [least, greatest] = std::ranges::minmax(values);
  return (least == 0 || least == 1) && greatest - least == std::ssize(values) - 1;
}

bool claims_only(std::string_view answer, std::string_view claim) {
  return std::ranges::all_of(answer_lines(answer), [&](std::string_view line) {
    return lower_case(line.substr(case_label(line).size())) == lower_case(claim);
  });
}

std::vector<std::string> lookalikes_of(const std::string& claim) {
  if (claim.find("-1") != std::string::npos)
    return {replace_all(claim, "-1", "-2"), replace_all(claim, "-1", "-3")};
  if (is_one_of(claim, "false true null") || std::ranges::none_of(claim, is_letter)) return {};
  std::string other = claim;
  for (char& byte : other) {
    if (is_letter(byte)) byte = static_cast<char>(lower_case(byte) == 'z' ? byte - 1 : byte + 1);
  }
  return {other};
}

}  // namespace judge::verify

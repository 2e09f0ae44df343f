#include "base/text.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include <fmt/core.h>

#include "base/cut_text.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"

namespace judge {
namespace {

bool steers_terminal(char32_t code) {
  return (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0) ||
         (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) || code == 0xfeff;
}

std::size_t edit_distance(std::string_view left, std::string_view right) {
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : left) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == right[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({row[i] + 1, row[i - 1] + 1, replaced});
    }
  }
  return row.back();
}

/// Takes the run of digits off the start of `text`, and returns it without leading zeros.
std::string_view take_number(std::string_view& text) {
  std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  while (digits.starts_with('0')) digits.remove_prefix(1);
  return digits;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(lower_case(letter));
  return lower;
}

std::string upper_case(std::string_view text) {
  std::string upper(text);
  for (char& letter : upper) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return upper;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  while (true) {
    const std::size_t end = text.find(separator);
    pieces.emplace_back(text.substr(0, end));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string text;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) text += separator;
    text += piece;
  }
  return text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t found = 0; !from.empty() && (found = text.find(from)) != std::string::npos;) {
    result.append(text.substr(0, found)).append(to);
    text.remove_prefix(found + from.size());
  }
  return result.append(text);
}

std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words;
  while (!(text = trim(text)).empty()) {
    words.emplace_back(text.begin(), std::ranges::find_if(text, is_space));
    text.remove_prefix(words.back().size());
  }
  return words;
}

std::string on_one_line(std::string_view text) {
  std::string line;
  for (const char byte : trim(text)) {
    if (!is_space(byte) || !line.ends_with(' ')) line += is_space(byte) ? ' ' : byte;
  }
  return line;
}

bool is_one_of(std::string_view word, std::string_view words) {
  while (!word.empty() && !words.empty()) {
    const std::size_t end = std::min(words.find(' '), words.size());
    if (words.substr(0, end) == word) return true;
    words.remove_prefix(std::min(end + 1, words.size()));
  }
  return false;
}

std::string substitute(std::string_view text, const std::map<std::string, std::string>& values) {
  std::string result;
  while (!text.empty()) {
    const auto match = std::ranges::find_if(
        values, [&](const auto& value) { return text.starts_with(value.first); });
    result += match == values.end() ? text.substr(0, 1) : match->second;
    text.remove_prefix(match == values.end() ? 1 : match->first.size());
  }
  return result;
}

std::vector<std::string> split_command(std::string_view command) {
  std::vector<std::string> words;
  bool in_word = false;
  char open_quote = 0;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const char letter = command[i];
    if (open_quote == 0 && is_space(letter)) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    const char next = i + 1 < command.size() ? command[i + 1] : '\0';
    const bool escapable = open_quote == 0 || (open_quote == '"' && (next == '"' || next == '\\'));
    if (letter == '\\' && next != '\0' && escapable) {
      words.back() += command[++i];
    } else if (open_quote == 0 && (letter == '"' || letter == '\'')) {
      open_quote = letter;
    } else if (open_quote != 0 && letter == open_quote) {
      open_quote = 0;
    } else {
      words.back() += letter;
    }
  }
  if (open_quote != 0) {
    throw InputError(fmt::format("the command has an opening {} but no closing one", open_quote));
  }
  return words;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::optional<Character> character = first_character(text);
    const std::string_view bytes = text.substr(0, character ? character->length : 1);
    if (character && !steers_terminal(character->code)) {
      result += bytes;
    } else {
      for (const char byte : bytes) result += fmt::format("\\x{:02x}", byte & 0xff);
    }
    text.remove_prefix(bytes.size());
  }
  return result;
}

std::string abbreviate(std::string_view text, std::size_t most) {
  const std::size_t kept = character_start(text, most);
  const std::string shown =
      substitute(printable(text.substr(0, kept)), {{"\n", "\\n"}, {"\t", "\\t"}});
  return kept < text.size() ? shown + "…" : shown;
}

std::string quote(std::string_view text) {
  return '"' + abbreviate(text, 100) + '"';
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bool natural_less(std::string_view left, std::string_view right) {
  const bool tie_break = left < right;
  while (!left.empty() && !right.empty()) {
    if (is_digit(left[0]) && is_digit(right[0])) {
      const std::string_view left_number = take_number(left);
      const std::string_view right_number = take_number(right);
      if (left_number == right_number) continue;
      return std::pair(left_number.size(), left_number) <
             std::pair(right_number.size(), right_number);
    }
    if (left[0] != right[0]) return left.substr(0, 1) < right.substr(0, 1);
    left.remove_prefix(1);
    right.remove_prefix(1);
  }
  return left.empty() && right.empty() ? tie_break : left.empty();
}

const std::string* closest(std::string_view word, const std::vector<std::string>& choices) {
  const std::string lower = lower_case(word.substr(0, 64));
  const std::string* best = nullptr;
  std::size_t best_distance = std::max<std::size_t>(lower.size() / 3, 2) + 1;
  for (const std::string& choice : choices) {
    std::size_t distance = edit_distance(lower, choice);
    if (choice.size() > 2 && lower.find(choice) != std::string::npos) {
      distance = std::min<std::size_t>(distance, 2);
    }
    if (distance < best_distance && distance < choice.size()) {
      best = &choice;
      best_distance = distance;
    }
  }
  return best;
}

std::string suggest(std::string_view word, const std::vector<std::string>& choices) {
  if (const std::string* best = closest(word, choices))
    return fmt::format("did you mean {}?", quote(*best));
  return "the choices are " + join(choices, ", ");
}

}  // namespace judge

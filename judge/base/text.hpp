#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

/// Space, tab, or one of the line and page breaks of ASCII.
[[nodiscard]] constexpr bool is_space(int byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

[[nodiscard]] constexpr bool is_digit(int byte) {
  return byte >= '0' && byte <= '9';
}

[[nodiscard]] constexpr int lower_case(int byte) {
  return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

[[nodiscard]] constexpr bool is_letter(int byte) {
  return lower_case(byte) >= 'a' && lower_case(byte) <= 'z';
}

[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string upper_case(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text);

/// Keeps empty pieces, so there is always one more piece than separators.
[[nodiscard]] std::vector<std::string> split(std::string_view text, char separator);
[[nodiscard]] std::string join(const std::vector<std::string>& pieces, std::string_view separator);
[[nodiscard]] std::string replace_all(std::string_view text, std::string_view from,
                                      std::string_view to);

/// The runs of bytes between white space.
[[nodiscard]] std::vector<std::string> split_words(std::string_view text);

/// Trimmed, and with one space for each run of white space.
[[nodiscard]] std::string on_one_line(std::string_view text);

/// Whether `word` is in a list with spaces between its words: is_one_of(key, "time memory").
[[nodiscard]] bool is_one_of(std::string_view word, std::string_view words);

/// Replaces each key of `values` in one pass, so that no value is itself searched.
[[nodiscard]] std::string substitute(std::string_view text,
                                     const std::map<std::string, std::string>& values);

/// Splits a command as a shell would, with quotes and backslashes but no expansion.
/// Throws InputError for a quote that is not closed.
[[nodiscard]] std::vector<std::string> split_command(std::string_view command);

/// Valid UTF-8 that is safe on a terminal: control characters but for line feed and tab,
/// direction overrides and stray bytes become \xNN.
[[nodiscard]] std::string printable(std::string_view text);

/// Printable, on one line, and cut after `most` bytes with an ellipsis.
[[nodiscard]] std::string abbreviate(std::string_view text, std::size_t most = 60);

/// Abbreviated, between double quotes.
[[nodiscard]] std::string quote(std::string_view text);

/// "1 test", "2 tests".
[[nodiscard]] std::string count_of(std::size_t count, std::string_view noun);

/// Orders runs of digits by value: 1, 2, 10.
[[nodiscard]] bool natural_less(std::string_view left, std::string_view right);

/// The choice that `word` is likely a misspelling of, or null.
[[nodiscard]] const std::string* closest(std::string_view word,
                                         const std::vector<std::string>& choices);

/// The hint for a misspelt word: 'did you mean "time"?', or else the list of choices.
[[nodiscard]] std::string suggest(std::string_view word, const std::vector<std::string>& choices);

}  // namespace judge

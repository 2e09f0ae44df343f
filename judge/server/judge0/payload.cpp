#include "server/judge0/payload.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge::server::judge0 {
namespace {

/// Removes the first line from `text`, and returns it without the blanks at its end.
std::string_view take_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  while (!line.empty() && (is_space(line.back()) || line.back() == '\0')) line.remove_suffix(1);
  return line;
}

}  // namespace

bool is_blank(const Text& text) {
  return !text || trim(*text).empty();
}

std::vector<std::string> words_of(const Text& text) {
  // Judge0 drops these before its shell sees them, so programs there never get them.
  constexpr std::string_view kDropped = "$&;<>|`";
  std::string line = text.value_or("");
  std::erase_if(line, [&](char letter) { return kDropped.find(letter) != std::string::npos; });
  // No argument can hold a NUL, and the cache's key puts line feeds between a command's words.
  std::ranges::replace(line, '\0', ' ');
  std::ranges::replace(line, '\n', ' ');
  return split_command(line);
}

bool is_expected(std::string_view output, std::string_view expected) {
  while (!output.empty() || !expected.empty()) {
    if (take_line(output) != take_line(expected)) return false;
  }
  return true;
}

}  // namespace judge::server::judge0

#include "server/judge0/payload.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge::server::judge0 {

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

}  // namespace judge::server::judge0

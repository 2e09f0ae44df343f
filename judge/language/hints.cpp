#include "language/hints.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace judge::language {

std::vector<Hint> hints_for(const Sources& sources, const Language& language) {
  std::vector<Hint> hints = language.hints;
  std::erase_if(hints, [&](const Hint& hint) {
    return hint.in_source.is_set() && !hint.in_source.is_in(sources.files.at(sources.main_file));
  });
  return hints;
}

std::string advice_on(Verdict verdict, const std::string& messages,
                      const std::vector<Hint>& hints) {
  const std::string text = fmt::format("{}: {}", code_of(verdict), messages);
  const auto fitting = std::ranges::find_if(hints, [&](const Hint& hint) {
    return !hint.in_failure.is_set() || hint.in_failure.is_in(text);
  });
  return fitting == hints.end() ? "" : fitting->advice;
}

}  // namespace judge::language

#include "language/pattern.hpp"

#include <climits>
#include <locale>
#include <mutex>
#include <optional>
#include <regex>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

/// libstdc++ fills a table of the shared locale as patterns use it, with no lock (GCC bug 77704).
void fill_locale_table() {
  const auto& characters = std::use_facet<std::ctype<char>>(std::locale());
  for (int byte = 0; byte <= UCHAR_MAX; ++byte) characters.narrow(static_cast<char>(byte), '\0');
}

}  // namespace

struct Pattern::State {
  std::string expression;
  std::string place;
  std::mutex mutex;
  std::optional<std::regex> regex;

  const std::regex& compiled() {
    static std::once_flag table_is_filled;
    std::call_once(table_is_filled, fill_locale_table);
    const std::scoped_lock lock(mutex);
    try {
      return regex ? *regex : regex.emplace(expression);
    } catch (const std::regex_error& error) {
      throw InputError(
          fmt::format("{}: this is not a regular expression: {}", place, error.what()));
    }
  }
};

Pattern::Pattern(std::string expression, std::string place) : state_(std::make_shared<State>()) {
  state_->expression = std::move(expression);
  state_->place = std::move(place);
}

std::string Pattern::expression() const {
  return state_ ? state_->expression : "";
}

std::vector<std::string> Pattern::find_all(std::string_view text, const std::string& format) const {
  if (!state_) return {};
  const std::regex& regex = state_->compiled();
  std::vector<std::string> found;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    const std::string_view start = line.substr(0, 1000);
    for (std::cregex_iterator match(start.data(), start.data() + start.size(), regex), end;
         match != end; ++match) {
      found.push_back(match->format(format));
    }
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return found;
}

}  // namespace judge

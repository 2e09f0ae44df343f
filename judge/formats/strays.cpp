#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/package.hpp"

namespace judge::formats {

std::string without_digits(std::string name) {
  std::erase_if(name, is_digit);
  return name;
}

bool has_plain_name(const fs::path& file) {
  const std::string name = file.filename();
  return !name.starts_with('-') && std::ranges::all_of(name, [](char byte) {
    return is_letter(byte) || is_digit(byte) ||
           std::string_view("_.+-").find(byte) != std::string_view::npos;
  });
}

bool is_named_as_copy(const fs::path& file) {
  std::string name = lower_case(file.filename().string());
  if (name.starts_with("copy of ") ||
      without_digits(file.filename()).find("()") != std::string::npos)
    return true;
  // The first word is the original's.
  name.erase(0, name.find_first_of(" ._-"));
  std::ranges::replace_if(
      name, [](char byte) { return !is_letter(byte); }, ' ');
  return std::ranges::any_of(split_words(name), [](const std::string& word) {
    return is_one_of(word, "copy old orig bak backup tmp");
  });
}

bool is_stray_input(const fs::path& input, const std::vector<fs::path>& paired) {
  if (is_named_as_copy(input)) return true;
  if (paired.empty()) return false;
  const bool may_be_test = has_plain_name(input);
  const std::string shape = without_digits(input.filename());
  return std::ranges::none_of(paired, [&](const fs::path& other) {
    return shape == without_digits(other.filename()) ||
           (may_be_test && (input.extension() == ".in" || input.extension() == other.extension()));
  });
}

void warn_of_strays(Problem& problem, const std::vector<fs::path>& strays) {
  constexpr std::size_t kMostStraysNamed = 8;
  if (strays.empty()) return;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(strays.size(), kMostStraysNamed); ++i) {
    names.push_back(abbreviate(strays[i].lexically_relative(problem.origin.folder).string(), 120));
  }
  if (strays.size() > names.size())
    names.push_back(fmt::format("and {} more", strays.size() - names.size()));
  problem.warnings.push_back(
      fmt::format("{} left unused: {}", count_of(strays.size(), "stray file"), join(names, ", ")));
}

}  // namespace judge::formats

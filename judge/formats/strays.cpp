#include "formats/strays.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"
#include "formats/package.hpp"

namespace judge {
namespace {

bool is_ascii_letter(char byte) {
  return lower_case(byte) >= 'a' && lower_case(byte) <= 'z';
}

std::string name_without_digits(const fs::path& file) {
  std::string name = file.filename();
  std::erase_if(name, is_digit);
  return name;
}

}  // namespace

bool has_plain_name(const fs::path& file) {
  const std::string name = file.filename();
  return !name.starts_with('-') && std::ranges::all_of(name, [](char byte) {
    return is_ascii_letter(byte) || is_digit(byte) ||
           std::string_view("_.+-").find(byte) != std::string_view::npos;
  });
}

bool is_named_as_copy(const fs::path& file) {
  std::string name = lower_case(file.filename().string());
  if (name.starts_with("copy of ") || name_without_digits(file).find("()") != std::string::npos)
    return true;
  // The first word is the original's.
  name.erase(0, name.find_first_of(" ._-"));
  std::ranges::replace_if(
      name, [](char byte) { return !is_ascii_letter(byte); }, ' ');
  return std::ranges::any_of(split_words(name), [](const std::string& word) {
    return is_one_of(word, "copy old orig bak backup tmp");
  });
}

bool is_stray_input(const fs::path& input, const std::vector<fs::path>& paired) {
  if (is_named_as_copy(input)) return true;
  if (paired.empty()) return false;
  const bool may_be_test = has_plain_name(input);
  const std::string shape = name_without_digits(input);
  return std::ranges::none_of(paired, [&](const fs::path& other) {
    return may_be_test ? input.extension() == ".in" || input.extension() == other.extension() ||
                             shape == name_without_digits(other)
                       : shape == name_without_digits(other);
  });
}

}  // namespace judge

#include "language/commands.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::language {

std::vector<std::string> expand_command(const std::vector<std::string>& words,
                                        const Sources& sources,
                                        std::map<std::string, std::string> values) {
  // A name such as -x.cpp must not pass for an option.
  const auto as_argument = [](const std::string& name) {
    return name.starts_with('-') || name.starts_with('@') ? "./" + name : name;
  };
  values.insert({{"{entry}", sources.entry}, {"{main}", as_argument(sources.main_file)}});
  std::vector<std::string> expanded;
  for (const std::string& word : words) {
    if (word == "{sources}") {
      std::ranges::transform(sources.compiled, std::back_inserter(expanded), as_argument);
    } else if (word.find("{header_folders}") != std::string::npos) {
      std::set<std::string> folders{"./"};
      for (const auto& file : sources.files)
        folders.insert("./" + fs::path(file.first).parent_path().string());
      for (const std::string& folder : folders)
        expanded.push_back(replace_all(word, "{header_folders}", folder));
    } else {
      expanded.push_back(substitute(word, values));
    }
  }
  return expanded;
}

std::string fill_limits(const std::string& word, const Limits& limits) {
  if (word.find('{') == std::string::npos) return word;
  // The JVM refuses a stack outside this range.
  const Bytes stack = std::clamp(limits.stack.value_or(limits.memory), kMiB, kGiB);
  std::string text = replace_all(word, "{stack_kib}", std::to_string(stack / kKiB));
  constexpr std::string_view kMemory = "{memory_mib";
  const std::size_t start = text.find(kMemory);
  const std::size_t end = text.find('}', start);
  if (end == std::string::npos) return text;
  Bytes extra = 0;
  std::from_chars(&text[std::min(start + kMemory.size() + 1, end)], &text[end], extra);
  const Bytes mebibytes = (limits.memory + kMiB - 1) / kMiB + extra;
  return text.replace(start, end + 1 - start, std::to_string(mebibytes));
}

}  // namespace judge::language

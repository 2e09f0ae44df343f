#include "model/checking.hpp"

#include <algorithm>

namespace judge {

const std::vector<std::string>& comparer_names() {
  static const std::vector<std::string> names{"tokens",          "lines",    "exact",
                                              "unordered-lines", "contains", "pattern"};
  return names;
}

const std::vector<std::string>& spacing_names() {
  static const std::vector<std::string> names{"free", "line-breaks", "exact", "every-line-break"};
  return names;
}

const std::vector<std::string>& protocol_names() {
  static const std::vector<std::string> names{"testlib", "icpc",         "exit-code",
                                              "dmoj",    "dmoj-testlib", "cms"};
  return names;
}

bool Checker::names_its_files() const {
  if (protocol == Protocol::kDmoj || protocol == Protocol::kDmojTestlib) return !arguments.empty();
  return std::ranges::any_of(arguments, [](const std::string& word) {
    return word == "{input}" || word == "{output}" || word == "{answer}";
  });
}

}  // namespace judge

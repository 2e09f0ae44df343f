#include "model/checking.hpp"

#include <algorithm>

namespace judge {

bool Arbiter::names_its_files() const {
  return std::ranges::any_of(arguments, [](const std::string& word) {
    return word == "{input}" || word == "{output}" || word == "{answer}";
  });
}

}  // namespace judge

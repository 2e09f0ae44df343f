#include "model/verdict.hpp"

#include <array>

namespace judge {
namespace {

struct Words {
  std::string_view code;
  std::string_view meaning;
};

// In the order of the enumeration.
constexpr std::array<Words, 10> kWords{{
    {"AC", "accepted"},
    {"WA", "wrong answer"},
    {"TLE", "time limit exceeded"},
    {"MLE", "memory limit exceeded"},
    {"OLE", "output limit exceeded"},
    {"RE", "run-time error"},
    {"CE", "compile error"},
    {"PC", "partly correct"},
    {"JE", "judge error"},
    {"SKIP", "not run"},
}};

}  // namespace

std::string_view code_of(Verdict verdict) {
  return kWords.at(static_cast<std::size_t>(verdict)).code;
}

std::string_view meaning_of(Verdict verdict) {
  return kWords.at(static_cast<std::size_t>(verdict)).meaning;
}

std::optional<Verdict> verdict_from_code(std::string_view code) {
  for (std::size_t i = 0; i < kWords.size(); ++i) {
    if (kWords[i].code == code) return static_cast<Verdict>(i);
  }
  return std::nullopt;
}

}  // namespace judge

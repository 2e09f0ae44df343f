#include "mutate/large_inputs.hpp"

#include "base/error.hpp"
#include "input/input.hpp"

namespace judge {
namespace {

constexpr std::size_t kMostLargeInputs = 12;
/// A validator may reject most of them.
constexpr unsigned kMostLargeDraws = 64;
constexpr Bytes kMostLargeBytes = 32 * kMiB;

}  // namespace

std::vector<hunt::Case> draw_large_inputs(const Problem& problem, const hunt::Hunter& hunter,
                                          const hunt::Search& bounds) {
  std::vector<hunt::Case> cases;
  if (!problem.description) return cases;
  Bytes drawn = 0;
  for (unsigned attempt = 0; attempt < kMostLargeDraws; ++attempt) {
    if (cases.size() == kMostLargeInputs || drawn > kMostLargeBytes || bounds.is_late()) break;
    std::string input;
    try {
      input = draw_input(problem.description, {.seed = bounds.seed, .attempt = attempt});
    } catch (const InputError&) {
      break;  // none this large can be drawn
    }
    drawn += input.size();
    std::optional<hunt::Case> solved = hunter.solve(std::move(input));
    if (solved && !solved->defeats_reference) cases.push_back(std::move(*solved));
  }
  return cases;
}

}  // namespace judge

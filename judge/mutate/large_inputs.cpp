#include "mutate/large_inputs.hpp"

#include "base/error.hpp"
#include "input/input.hpp"

namespace judge::mutate {
namespace {

constexpr std::size_t kMostLargeInputs = 12;
/// A validator may reject most of them.
constexpr unsigned kMostLargeDraws = 64;
constexpr Bytes kMostLargeBytes = 32 * kMiB;

}  // namespace

std::vector<stress::Case> draw_large_inputs(const Problem& problem, const stress::Tester& tester,
                                            const stress::Search& bounds) {
  std::vector<stress::Case> cases;
  if (!problem.authoring.description) return cases;
  Bytes drawn = 0;
  for (unsigned attempt = 0; attempt < kMostLargeDraws; ++attempt) {
    if (cases.size() == kMostLargeInputs || drawn > kMostLargeBytes || bounds.is_late()) break;
    std::string input;
    try {
      input = input::draw_input(problem.authoring.description,
                                {.seed = bounds.seed, .attempt = attempt});
    } catch (const InputError&) {
      break;  // none this large can be drawn
    }
    drawn += input.size();
    std::optional<stress::Case> solved = tester.solve(std::move(input));
    if (solved && !solved->breaks_reference) cases.push_back(std::move(*solved));
  }
  return cases;
}

}  // namespace judge::mutate

#include "stress/cover.hpp"

#include <algorithm>
#include <map>

namespace judge::stress {
namespace {

constexpr int kMostCoverSteps = 20'000;

/// Branches on the program with the fewest inputs, and tries first the input that exposes most. So
/// the first cover is the greedy one, and the last is the least unless the steps run out.
class CoverSearch {
 public:
  void extend(const std::vector<std::vector<std::size_t>>& open) {
    if (open.empty()) best = chosen_;
    if (open.empty() ||
        (!best.empty() && (chosen_.size() + 1 >= best.size() || ++steps_ > kMostCoverSteps)))
      return;
    std::map<std::size_t, std::size_t> gains;
    for (const auto& inputs : open) {
      for (const std::size_t input : inputs) ++gains[input];
    }
    std::vector<std::size_t> choices =
        std::ranges::min(open, {}, [](const auto& inputs) { return inputs.size(); });
    std::ranges::stable_sort(choices, std::greater(),
                             [&](std::size_t input) { return gains[input]; });
    for (const std::size_t input : choices) {
      std::vector<std::vector<std::size_t>> rest = open;
      std::erase_if(rest,
                    [&](const auto& inputs) { return std::ranges::count(inputs, input) > 0; });
      chosen_.push_back(input);
      if (best.empty() || chosen_.size() < best.size()) extend(rest);
      chosen_.pop_back();
    }
  }

  std::vector<std::size_t> best;

 private:
  std::vector<std::size_t> chosen_;
  int steps_ = 0;
};

}  // namespace

std::vector<std::size_t> cover(std::vector<std::vector<std::size_t>> exposed_by) {
  std::erase(exposed_by, std::vector<std::size_t>());
  std::ranges::sort(exposed_by);
  exposed_by.erase(std::unique(exposed_by.begin(), exposed_by.end()), exposed_by.end());
  CoverSearch search;
  search.extend(exposed_by);
  return search.best;
}

}  // namespace judge::stress

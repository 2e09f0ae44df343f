#include <algorithm>
#include <unordered_map>

#include "classroom/similarity/windows.hpp"

namespace judge::classroom {
namespace {

constexpr std::size_t kMostPassages = 30;
constexpr std::size_t kLeastWindowsInPassage = 4;
/// A table of numbers repeats one window thousands of times.
constexpr std::size_t kMostPlacesTried = 16;

struct Stretch {
  std::size_t left;
  std::size_t right;
  std::size_t length;
};

/// Those that cannot be made longer at either end.
std::vector<Stretch> common_stretches(const std::vector<Window>& left,
                                      const std::vector<Window>& right,
                                      const std::function<bool(std::uint64_t)>& counts) {
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> places;
  for (std::size_t i = 0; i < right.size(); ++i) {
    if (counts(right[i].hash) && places[right[i].hash].size() < kMostPlacesTried)
      places[right[i].hash].push_back(i);
  }
  const auto goes_on = [&](std::size_t here, std::size_t there) {
    return here > 0 && there > 0 && here < left.size() && there < right.size() &&
           left[here].hash == right[there].hash && places.contains(left[here].hash) &&
           left[here].lines.file == left[here - 1].lines.file &&
           right[there].lines.file == right[there - 1].lines.file;
  };
  std::vector<Stretch> stretches;
  std::unordered_map<std::size_t, std::size_t> reached;  // on the left, by the offset between both
  for (std::size_t here = 0; here < left.size(); ++here) {
    const auto found = places.find(left[here].hash);
    if (found == places.end()) continue;
    for (const std::size_t there : found->second) {
      std::size_t& end = reached[here - there];
      if (here < end) continue;
      for (end = here + 1; goes_on(end, there + end - here);) ++end;
      if (end - here >= kLeastWindowsInPassage) stretches.push_back({here, there, end - here});
    }
  }
  return stretches;
}

LineRange lines_of_stretch(const std::vector<Window>& windows, std::size_t start,
                           std::size_t length) {
  return {windows[start].lines.file, windows[start].lines.first,
          windows[start + length - 1].lines.last};
}

}  // namespace

std::vector<Passage> find_passages(const std::vector<Window>& left,
                                   const std::vector<Window>& right,
                                   const std::function<bool(std::uint64_t)>& counts) {
  std::vector<Stretch> stretches = common_stretches(left, right, counts);
  std::ranges::stable_sort(stretches, std::greater(), &Stretch::length);
  std::vector<Stretch> chosen;
  for (const Stretch& stretch : stretches) {
    const auto overlaps = [&](const Stretch& other) {
      return (stretch.left < other.left + other.length &&
              other.left < stretch.left + stretch.length) ||
             (stretch.right < other.right + other.length &&
              other.right < stretch.right + stretch.length);
    };
    if (chosen.size() < kMostPassages && std::ranges::none_of(chosen, overlaps))
      chosen.push_back(stretch);
  }
  std::ranges::sort(chosen, {}, &Stretch::left);
  std::vector<Passage> passages;
  passages.reserve(chosen.size());
  for (const Stretch& stretch : chosen) {
    passages.push_back({lines_of_stretch(left, stretch.left, stretch.length),
                        lines_of_stretch(right, stretch.right, stretch.length)});
  }
  return passages;
}

}  // namespace judge::classroom

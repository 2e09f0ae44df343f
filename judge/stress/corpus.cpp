#include "stress/corpus.hpp"

#include <cmath>

#include "stress/changes.hpp"

namespace judge::stress {
namespace {

constexpr std::size_t kMostEntries = 4000;
constexpr std::size_t kLongestOutputScanned = 4 * kKiB;
constexpr std::uint64_t kOutputSite = std::uint64_t{1} << 32;

/// Exact near 0, and ever coarser away from it. Reals are told apart far below 1 as well.
int bucket_of(Operand gap) {
  if (gap == 0) return 0;
  const int bits = std::ilogb(gap);
  const int bucket = bits < 0 ? 100 - bits / 10 : bits < 2 ? bits + 1 : 3 + bits / 12;
  return gap < 0 ? -bucket : bucket;
}

template <typename Visit>
void for_each_feature(const Feedback& feedback, const Visit& visit) {
  const auto add = [&](std::uint64_t id, int kind, int value) {
    visit(input::scramble(id) + static_cast<std::uint64_t>(kind * 1000 + value));
  };
  for (const auto& [id, count] : feedback.edges)
    add(id, 0,
        count < 3 ? static_cast<int>(count) : 2 + static_cast<int>(std::bit_width(count) / 2));
  for (const Comparison& comparison : feedback.comparisons) {
    add(comparison.site, 1, bucket_of(comparison.last.gap()));
    add(comparison.site, 2, bucket_of(comparison.closest.gap()));
    // Rounding decides where two large numbers are close.
    const Operand gap = std::abs(comparison.closest.gap());
    if (gap > 0 && std::abs(comparison.closest.left) > 1e6L * gap)
      add(comparison.site, 5, std::ilogb(comparison.closest.left / gap) / 4);
    // To be equal at 3 is chance, and at 10^9 something else.
    const int size = std::abs(comparison.equal) < 1 ? 0 : std::ilogb(comparison.equal) / 12;
    if ((comparison.flags & Comparison::kEqual) != 0)
      add(comparison.site, comparison.last.gap() == 0 ? 3 : 4, size);
  }
}

}  // namespace

void Feedback::add(const Trace& trace, std::uint64_t program) {
  const std::uint64_t prefix = program << 40;
  for (const Trace::Edge& edge : trace.edges) edges.push_back({prefix + edge.id, edge.count});
  for (Comparison comparison : trace.comparisons) {
    comparison.site += prefix;
    comparisons.push_back(comparison);
  }
  if (trace.output.size() > kLongestOutputScanned) return;
  std::vector<Token> numbers = tokens_of(trace.output, true);
  std::erase_if(numbers, [](const Token& token) { return !token.number; });
  for (std::size_t end = 0; end < std::min<std::size_t>(numbers.size(), 2); ++end) {
    const Operands operands{
        static_cast<Operand>((end == 0 ? numbers.back() : numbers[0]).number.value_or(0))};
    comparisons.push_back({prefix + kOutputSite + end, operands.left == 0 ? Comparison::kEqual : 0,
                           operands, operands});
  }
}

const Comparison* Feedback::find(std::uint64_t site) const {
  const auto found = std::ranges::find(comparisons, site, &Comparison::site);
  return found == comparisons.end() ? nullptr : &*found;
}

bool Corpus::is_new(const Feedback& feedback) const {
  bool has_news = entries_.empty();
  for_each_feature(feedback,
                   [&](std::uint64_t feature) { has_news |= !features_.contains(feature); });
  return has_news && entries_.size() < kMostEntries;
}

bool Corpus::add(const Case& test, Feedback feedback) {
  if (!is_new(feedback)) return false;
  for_each_feature(feedback, [&](std::uint64_t feature) { features_.insert(feature); });
  for (const Comparison& comparison : feedback.comparisons) {
    Site& site = sites_[comparison.site];
    const Operand gap = std::abs(comparison.last.gap());
    if (site.entries.empty()) site.first_gap = site.least_gap = gap;
    site.varies |= gap != site.first_gap;
    // Small numbers are equal by chance, which is not what is hard to reach.
    const bool is_large =
        std::abs(comparison.equal) > 1000 || (comparison.flags & Comparison::kReal) != 0;
    const bool is_equal = (comparison.flags & Comparison::kEqual) != 0;
    site.was_equal |= is_equal;
    site.was_equal_last |= gap == 0 && is_large;
    site.entries.insert(site.entries.end() - (gap > site.least_gap ? 1 : 0), entries_.size());
    site.least_gap = std::min(site.least_gap, gap);
  }
  feedback.edges.clear();
  entries_.push_back({test, std::move(feedback)});
  return true;
}

const Corpus::Entry& Corpus::pick(input::Random& random) {
  Entry* best = nullptr;
  const auto wear = [](const Entry& entry) {
    return (entry.picks + 2) * (entry.test.input.size() + 100);
  };
  for (int tries = 0; tries < 4; ++tries) {
    const std::size_t back =
        tries == 0 ? random.skewed_below(entries_.size()) : random.below(entries_.size());
    Entry& entry = entries_[entries_.size() - 1 - back];
    if (best == nullptr || wear(entry) < wear(*best)) best = &entry;
  }
  ++best->picks;
  return *best;
}

std::optional<Corpus::Goal> Corpus::pick_goal(input::Random& random) {
  std::pair<const std::uint64_t, Site>* best = nullptr;
  const auto wear = [](const Site& site) {
    return (site.picks + 1) * (site.was_equal_last ? 8 : site.was_equal ? 4 : 1);
  };
  for (auto& each : sites_) {
    if (each.second.varies && (best == nullptr || wear(each.second) < wear(best->second)))
      best = &each;
  }
  if (best == nullptr) return std::nullopt;
  Site& site = best->second;
  ++site.picks;
  return Goal{&entries_[random.one_in(3) ? site.entries.back() : random.one_of(site.entries)],
              best->first};
}

}  // namespace judge::stress

// A program is the set of its windows. Two are as alike as the weight of the windows that they
// share, where a window weighs more the fewer programs have it: everyone reads the input in the
// same way, and only a copy repeats an oddity. Works with the same set count as one program, so
// that many copies do not make their code look commonplace.

#include "classroom/similarity/similar.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "base/interrupt.hpp"
#include "classroom/similarity/windows.hpp"

namespace judge::classroom {
namespace {

constexpr std::size_t kMostPairs = 100;
constexpr double kLeastSimilarity = 0.5;
/// Programs with fewer windows of their own are alike by chance.
constexpr std::size_t kLeastWindows = 20;
/// A window is boilerplate if over half of the programs have it, with these bounds on that number.
constexpr std::size_t kFewPrograms = 5;
constexpr std::size_t kManyPrograms = 60;
/// Of more equal works than this, each is paired with the first alone.
constexpr std::size_t kMostPairedInFull = 5;

using Hashes = std::vector<std::uint64_t>;  // sorted

Hashes hashes_of(const std::vector<SourceFile>& sources, const Hashes& left_out) {
  Hashes hashes;
  for (const Window& window : windows_of(sources)) {
    if (!std::ranges::binary_search(left_out, window.hash)) hashes.push_back(window.hash);
  }
  std::ranges::sort(hashes);
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
  hashes.shrink_to_fit();
  return hashes;
}

class Comparison {
 public:
  Comparison(const std::vector<Work>& works, const std::vector<SourceFile>& starter)
      : works_(works) {
    const Hashes given = hashes_of(starter, {});
    std::map<Hashes, std::size_t> known;
    for (std::size_t work = 0; work < works.size(); ++work) {
      throw_if_interrupted();
      Hashes hashes = hashes_of(works[work].sources, given);
      if (hashes.size() < kLeastWindows) continue;
      const std::size_t index = known.emplace(std::move(hashes), known.size()).first->second;
      programs_.resize(known.size());
      programs_[index].works.push_back(work);
    }
    while (!known.empty()) {
      auto node = known.extract(known.begin());
      for (const std::uint64_t hash : node.key()) index_.emplace_back(hash, node.mapped());
      programs_[node.mapped()].hashes = std::move(node.key());
    }
    std::ranges::sort(index_);
    for (Distinct& program : programs_) weigh(program);
  }

  std::vector<SimilarPair> pairs() {
    for (std::size_t i = 0; i < programs_.size(); ++i) {
      throw_if_interrupted();
      if (programs_[i].hashes.size() < kLeastWindows) continue;
      add_leads(programs_[i], programs_[i], programs_[i].weight, programs_[i].hashes.size());
      compare_with_later(i);
      if (leads_.size() > 10 * kMostPairs) keep_strongest();
    }
    keep_strongest();
    std::vector<SimilarPair> pairs;
    for (Lead& lead : leads_) {
      lead.pair.passages = find_passages(
          windows_of(works_[lead.pair.left].sources), windows_of(works_[lead.pair.right].sources),
          [&](std::uint64_t hash) { return !holders_of(hash).empty(); });
      if (!lead.pair.passages.empty()) pairs.push_back(std::move(lead.pair));
    }
    return pairs;
  }

 private:
  using Holding = std::pair<std::uint64_t, std::size_t>;  // a window, and a program that has it

  struct Distinct {
    Hashes hashes;
    std::vector<std::size_t> works;
    double weight = 0;
  };

  struct Lead {
    SimilarPair pair;
    double strength;
  };

  /// Empty for boilerplate and starter code.
  [[nodiscard]] std::span<const Holding> holders_of(std::uint64_t hash) const {
    const std::span<const Holding> found(
        std::ranges::lower_bound(index_, hash, {}, &Holding::first),
        std::ranges::upper_bound(index_, hash, {}, &Holding::first));
    if (found.size() > std::clamp(programs_.size() / 2, kFewPrograms, kManyPrograms)) return {};
    return found;
  }

  /// The same for one holder as for two, since two is the least that a shared window has.
  static double weight_for(std::size_t holders) {
    return 1 / std::sqrt(static_cast<double>(std::max<std::size_t>(holders, 2) - 1));
  }

  void weigh(Distinct& program) const {
    std::erase_if(program.hashes, [&](std::uint64_t hash) { return holders_of(hash).empty(); });
    for (const std::uint64_t hash : program.hashes)
      program.weight += weight_for(holders_of(hash).size());
  }

  void compare_with_later(std::size_t own) {
    std::map<std::size_t, std::pair<double, std::size_t>> shared;
    for (const std::uint64_t hash : programs_[own].hashes) {
      const std::span<const Holding> holders = holders_of(hash);
      for (const Holding& holder : holders) {
        if (holder.second <= own) continue;
        auto& [weight, count] = shared[holder.second];
        weight += weight_for(holders.size());
        ++count;
      }
    }
    for (const auto& [other, common] : shared)
      add_leads(programs_[own], programs_[other], common.first, common.second);
  }

  void add_leads(const Distinct& one, const Distinct& other, double weight, std::size_t count) {
    // Mostly by the smaller, so that padding a copy hides little.
    const double similarity = std::min(1.0, weight / (0.75 * std::min(one.weight, other.weight) +
                                                      0.25 * std::max(one.weight, other.weight)));
    if (count < kLeastWindows || similarity < kLeastSimilarity) return;
    // A short match says less, and so does a program that very many wrote.
    const auto crowd =
        static_cast<double>(std::max({one.works.size(), other.works.size(), kMostPairedInFull}));
    const double strength = similarity * weight / (weight + kLeastWindows) /
                            (1 + std::log(crowd / kMostPairedInFull) / 2);
    const auto paired = [](const Distinct& program) {
      return std::span(program.works)
          .first(program.works.size() > kMostPairedInFull ? 1 : program.works.size());
    };
    const bool is_same = &one == &other;
    for (const std::size_t left : paired(one)) {
      for (const std::size_t right : is_same ? std::span(other.works) : paired(other)) {
        if (!is_same || left < right)
          leads_.push_back({{std::min(left, right), std::max(left, right), similarity}, strength});
      }
    }
  }

  void keep_strongest() {
    std::ranges::stable_sort(leads_, std::greater(), &Lead::strength);
    if (leads_.size() > kMostPairs) leads_.resize(kMostPairs);
  }

  const std::vector<Work>& works_;
  std::vector<Distinct> programs_;
  std::vector<Holding> index_;
  std::vector<Lead> leads_;
};

}  // namespace

std::vector<SimilarPair> find_similar(const std::vector<Work>& works,
                                      const std::vector<SourceFile>& starter) {
  return Comparison(works, starter).pairs();
}

}  // namespace judge::classroom

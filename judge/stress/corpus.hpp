#pragma once

#include <deque>
#include <map>
#include <unordered_set>
#include <vector>

#include "input/random.hpp"
#include "stress/tracer.hpp"

namespace judge::stress {

/// What the programs did on one input. The edges and sites of each have ids of their own.
struct Feedback {
  std::vector<Trace::Edge> edges;
  std::vector<Comparison> comparisons;

  /// The first and last numbers of its output count as compared with 0.
  void add(const Trace& trace, std::uint64_t program);

  [[nodiscard]] const Comparison* find(std::uint64_t site) const;
};

/// The inputs that have each done something new: taken an edge, taken it more often, or brought
/// the two sides of a comparison nearer.
class Corpus {
 public:
  struct Entry {
    Case test;
    Feedback feedback;
    unsigned picks = 0;
  };

  /// A comparison to bring to the point where it turns, and an input to start from.
  struct Goal {
    const Entry* entry = nullptr;
    std::uint64_t site = 0;
  };

  [[nodiscard]] bool is_new(const Feedback& feedback) const;

  /// Returns whether it was new.
  bool add(const Case& test, Feedback feedback);

  [[nodiscard]] bool empty() const { return entries_.empty(); }

  /// Favours those that were seldom picked.
  [[nodiscard]] const Entry& pick(input::Random& random);

  /// Favours the comparisons that have never been equal, and that were seldom picked.
  [[nodiscard]] std::optional<Goal> pick_goal(input::Random& random);

 private:
  struct Site {
    std::vector<std::size_t> entries;  // the last is the nearest to turning it
    Operand first_gap = 0;
    Operand least_gap = 0;
    bool varies = false;
    bool was_equal = false;
    bool was_equal_last = false;
    unsigned picks = 0;
  };

  std::deque<Entry> entries_;
  std::unordered_set<std::uint64_t> features_;
  std::map<std::uint64_t, Site> sites_;
};

}  // namespace judge::stress

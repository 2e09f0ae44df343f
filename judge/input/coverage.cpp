// Marks name a range by its id, which narrowing keeps:
//   7 = 100       the least or greatest value of range 7 in some input
//   7 least $2    a value met the lower bound that depends on slot 2 (or "most", an upper bound)
//   7 ?least $2   that bound was being watched
//   7 word add    a choice was taken

#include "input/coverage.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "input/lookahead.hpp"

namespace judge::input {
namespace {

struct Measured {
  const Range* range = nullptr;
  std::string label;
  int decimals = 0;
};

/// The ranges of a node that inputs can reach more or less of.
std::vector<Measured> measured_in(const Node& node) {
  std::vector<Measured> all;
  all.reserve(node.sizes.size());
  for (std::size_t axis = 0; axis < node.sizes.size(); ++axis) {
    all.push_back({&node.sizes[axis], size_label(node, axis, node.name)});
  }
  if (node.is_number()) all.push_back({&node.range, node.name, node.decimals});
  if (node.kind == NodeKind::kString) all.push_back({&node.range, "the length of " + node.name});
  for (const SymbolCount& count : node.symbol_counts) {
    all.push_back(
        {&count.range, fmt::format("the number of \"{}\" in {}", count.symbol, node.name)});
  }
  for (const Total& total : node.totals)
    all.push_back({&total.range, "the total of " + total.term.text});
  std::erase_if(all, [](const Measured& measured) { return measured.range->exact.has_value(); });
  return all;
}

std::string value_mark(const Range& range, Wide number) {
  return fmt::format("{} = {}", range.id, show_number(number));
}

std::string bound_mark(const Range& range, bool is_most, const Bound& bound, bool is_met) {
  return fmt::format("{} {}{} {}", range.id, is_met ? "" : "?", is_most ? "most" : "least",
                     canonical(bound.expression));
}

std::string word_mark(const Node& node, const Option& option) {
  return fmt::format("{} word {}", node.range.id, option.word);
}

void record_range(const Range& range, const Tally& tally, Coverage& seen) {
  if (tally.least <= tally.most) {
    seen.insert(value_mark(range, tally.least));
    seen.insert(value_mark(range, tally.most));
  }
  for (const bool is_most : {false, true}) {
    const std::vector<Bound>& bounds = is_most ? range.most : range.least;
    const std::uint64_t met = is_most ? tally.met_most : tally.met_least;
    for (std::size_t i = 0; i < std::min<std::size_t>(bounds.size(), 64); ++i) {
      if (bounds[i].expression.is_constant()) continue;
      seen.insert(bound_mark(range, is_most, bounds[i], (met >> i) % 2 == 1));
    }
  }
}

bool is_missed(const Coverage& seen, const Range& range, bool is_most, const Bound& bound) {
  if (bound.expression.is_constant())
    return !seen.contains(value_mark(range, bound.expression.number));
  return seen.contains(bound_mark(range, is_most, bound, false)) &&
         !seen.contains(bound_mark(range, is_most, bound, true));
}

/// A bound that the other rules plainly keep out of reach is no gap in the tests.
bool is_reachable(const InputDescription& description, const Range& range, const Bound& bound) {
  Lookahead whole(description);
  (void)whole.allows(description.nodes);
  Lookahead trial(description);
  trial.pins[range.id] = estimate(bound.expression, whole.slots);
  return trial.allows(description.nodes) && !trial.hulls[range.id].empty();
}

}  // namespace

void record_tallies(const InputDescription& description, const std::vector<Tally>& tallies,
                    Coverage& seen) {
  for_each_node(description.nodes, [&](const Node& node) {
    for (const Measured& measured : measured_in(node)) {
      record_range(*measured.range, tallies[measured.range->id], seen);
    }
    const std::vector<bool>& taken = tallies[node.range.id].options;
    for (std::size_t i = 0; i < taken.size(); ++i) {
      if (taken[i]) seen.insert(word_mark(node, node.options[i]));
    }
  });
}

std::vector<MissedBound> missed_bounds(const Description& description, const Coverage& seen) {
  std::vector<MissedBound> missed;
  const auto check = [&](const Node& node, const Measured& measured, bool is_most) {
    const Range& range = *measured.range;
    for (const Bound& bound : is_most ? range.most : range.least) {
      if (!is_missed(seen, range, is_most, bound) || !is_reachable(*description, range, bound))
        continue;
      const std::string shown = bound.expression.is_constant()
                                    ? show_number(bound.expression.number, measured.decimals)
                                    : bound.text;
      missed.push_back({node.name,
                        fmt::format("{} never reaches its {} value, {}", measured.label,
                                    is_most ? "greatest" : "least", shown),
                        bound.place});
    }
  };
  for_each_node(description->nodes, [&](const Node& node) {
    for (const Measured& measured : measured_in(node)) {
      for (const bool is_most : {false, true}) check(node, measured, is_most);
    }
    for (const Option& option : node.options) {
      if (seen.contains(word_mark(node, option))) continue;
      missed.push_back({node.name, node.name + " is never " + quote(option.word), node.place});
    }
  });
  return missed;
}

}  // namespace judge::input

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

constexpr std::string_view kHeader = "coverage 1\n";

struct Measured {
  const Range* range = nullptr;
  std::string label;
  int decimals = 0;
};

/// The ranges of a node that inputs can reach more or less of.
std::vector<Measured> measured_in(const Node& node) {
  std::vector<Measured> all;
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
    seen.add(value_mark(range, tally.least));
    seen.add(value_mark(range, tally.most));
  }
  for (const bool is_most : {false, true}) {
    const std::vector<Bound>& bounds = is_most ? range.most : range.least;
    const std::uint64_t met = is_most ? tally.met_most : tally.met_least;
    for (std::size_t i = 0; i < std::min<std::size_t>(bounds.size(), 64); ++i) {
      if (bounds[i].expression.is_constant()) continue;
      seen.add(bound_mark(range, is_most, bounds[i], (met >> i) % 2 == 1));
    }
  }
}

class MissFinder {
 public:
  MissFinder(const InputDescription& description, const Coverage& seen)
      : description_(description), seen_(seen), lookahead_(description) {
    (void)lookahead_.allows(description.nodes);
  }

  void check(const Node& node) {
    for (const Measured& measured : measured_in(node)) {
      for (const Bound& bound : measured.range->least) check(node, measured, false, bound);
      for (const Bound& bound : measured.range->most) check(node, measured, true, bound);
    }
    for (const Option& option : node.options) {
      if (seen_.has(word_mark(node, option))) continue;
      missed.push_back(
          {node.name, fmt::format("{} is never {}", node.name, quote(option.word)), node.place});
    }
  }

  std::vector<MissedBound> missed;

 private:
  /// A bound that the other rules plainly keep out of reach is no gap in the tests.
  [[nodiscard]] bool is_reachable(const Range& range, const Bound& bound) const {
    Lookahead trial(description_);
    trial.pins[range.id] = estimate(bound.expression, lookahead_.slots);
    return trial.allows(description_.nodes) && !trial.hulls[range.id].empty();
  }

  void check(const Node& node, const Measured& measured, bool is_most, const Bound& bound) {
    const Range& range = *measured.range;
    const bool is_constant = bound.expression.is_constant();
    const bool is_missed = is_constant ? !seen_.has(value_mark(range, bound.expression.number))
                                       : seen_.has(bound_mark(range, is_most, bound, false)) &&
                                             !seen_.has(bound_mark(range, is_most, bound, true));
    if (!is_missed || !is_reachable(range, bound)) return;
    missed.push_back(
        {node.name,
         fmt::format(
             "{} never reaches its {} value, {}", measured.label, is_most ? "greatest" : "least",
             is_constant ? show_number(bound.expression.number, measured.decimals) : bound.text),
         bound.place});
  }

  const InputDescription& description_;
  const Coverage& seen_;
  Lookahead lookahead_;
};

}  // namespace

void record_tallies(const InputDescription& description, const std::vector<Tally>& tallies,
                    Coverage& seen) {
  for_each_node(description.nodes, [&](const Node& node) {
    for (const Measured& measured : measured_in(node)) {
      record_range(*measured.range, tallies[measured.range->id], seen);
    }
    const std::vector<bool>& taken = tallies[node.range.id].options;
    for (std::size_t i = 0; i < taken.size(); ++i) {
      if (taken[i]) seen.add(word_mark(node, node.options[i]));
    }
  });
}

void Coverage::merge(const Coverage& other) {
  marks_.insert(other.marks_.begin(), other.marks_.end());
}

std::string Coverage::serialise() const {
  std::string text(kHeader);
  for (const std::string& mark : marks_) text += mark + '\n';
  return text;
}

std::optional<Coverage> Coverage::deserialise(std::string_view text) {
  if (!text.starts_with(kHeader) || !text.ends_with('\n')) return std::nullopt;
  Coverage coverage;
  for (std::string& mark : split(text.substr(kHeader.size()), '\n')) {
    if (!mark.empty()) coverage.add(std::move(mark));
  }
  return coverage;
}

std::vector<MissedBound> missed_bounds(const Description& description, const Coverage& seen) {
  MissFinder finder(*description, seen);
  for_each_node(description->nodes, [&](const Node& node) { finder.check(node); });
  return finder.missed;
}

}  // namespace judge::input

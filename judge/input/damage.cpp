#include <set>

#include <fmt/core.h>

#include "base/error.hpp"
#include "input/settings.hpp"
#include "input/values.hpp"

namespace judge::input {
namespace {

constexpr std::size_t kMostDamaged = 24;
constexpr Int kLargestRedrawn = 2'000'000;  // values or characters
constexpr std::size_t kSizeBudget = 4;
constexpr std::string_view kStrangers = "?xX9#";

class Damager {
 public:
  Damager(const Description& description, Record values)
      : description_(description), values_(std::move(values)) {}

  std::vector<DamagedInput> run() {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const Node& node = description_->nodes[i];
      const auto& function = description_->function;
      is_narrow_ = node.argument && function->arguments[*node.argument].type.scalar == Scalar::kInt;
      damage(node, values_[i]);
    }
    return std::move(damaged_);
  }

 private:
  void keep(std::string label, std::string text) {
    if (damaged_.size() < kMostDamaged && find_input_fault(description_, text)) {
      damaged_.push_back({std::move(label), std::move(text)});
    }
  }

  /// Prints the input with one part of it changed.
  template <typename Part>
  void keep_with(std::string label, Part& part, Part changed) {
    if (damaged_.size() == kMostDamaged) return;
    std::swap(part, changed);
    keep(std::move(label), print_input(*description_, values_));
    std::swap(part, changed);
  }

  /// The numbers just outside the limits that the argument's type can hold.
  [[nodiscard]] std::vector<Int> beyond(const Limits& limits) const {
    using Narrow = std::numeric_limits<std::int32_t>;
    std::vector<Int> numbers;
    if (limits.least > (is_narrow_ ? Narrow::min() : kLeastInt))
      numbers.push_back(limits.least - 1);
    if (limits.most < (is_narrow_ ? Narrow::max() : kMostInt)) numbers.push_back(limits.most + 1);
    return numbers;
  }

  static std::string label_for(const std::string& what, Int number, const Limits& limits,
                               int decimals) {
    return fmt::format("{} is {}, {} value", what, show_number(number, decimals),
                       number < limits.least ? "below its least" : "above its greatest");
  }

  /// A size cannot change alone, or the input would be rejected for its form. So draw one around
  /// it.
  void redraw(const Node& node, const Range& range, const std::string& what) {
    const Interval& hull = description_->hulls[range.id];
    const Limits limits{static_cast<Int>(hull.least), static_cast<Int>(hull.most)};
    for (const Int size : beyond(limits)) {
      if (size < 0 || size > kLargestRedrawn || damaged_.size() == kMostDamaged) continue;
      auto changed = std::make_shared<InputDescription>(*description_);
      for_each_node(changed->nodes, [&](Node& other) {
        if (other.slot != node.slot) return;
        Range& forced = range.id == other.range.id
                            ? other.range
                            : *std::ranges::find(other.sizes, range.id, &Range::id);
        forced.least = forced.most = {{constant(size)}};
      });
      try {
        analyse(*changed, nullptr);
        keep(label_for(what, size, limits, 0),
             draw_input(changed, {.index = 1, .size_budget = kSizeBudget}));
      } catch (const InputError&) {
        continue;  // the other rules allow no input of this size
      }
    }
  }

  void damage_number(const Node& node, Element& element, const std::string& what) {
    for (const Int number : beyond(element.limits)) {
      keep_with(label_for(what, number, element.limits, node.decimals), element.number, number);
    }
  }

  void damage_string(const Node& node, Element& element) {
    if (!node.range.exact) redraw(node, node.range, "the length of " + node.name);
    const std::size_t stranger = kStrangers.find_first_not_of(node.alphabet);
    if (element.text.empty() || stranger == std::string_view::npos) return;
    keep_with(fmt::format("{} holds \"{}\"", node.name, kStrangers[stranger]), element.text.back(),
              kStrangers[stranger]);
  }

  void damage_elements(const Node& node, std::vector<Element>& elements) {
    if (node.kind == Kind::kString) damage_string(node, elements.back());
    if (node.kind == Kind::kGraph) damage_number(node, elements.back(), "a vertex of " + node.name);
    if (node.is_number() && node.is_single() && node.is_size) {
      if (!node.range.exact || node.argument || !description_->function)
        redraw(node, node.range, node.name);
    } else if (node.is_number()) {
      damage_number(node, elements.back(),
                    node.is_single() ? node.name : "an element of " + node.name);
    }
    if (elements.size() < 2) return;
    if (node.distinct) keep_with(node.name + " has a value twice", elements[1], elements[0]);
    if (node.order != Order::kAny) {
      keep_with(node.name + " is not sorted", elements, {elements.rbegin(), elements.rend()});
    }
    if (node.kind == Kind::kGraph) keep_with(node.name + " has a loop", elements[1], elements[0]);
  }

  void damage(const Node& node, Value& value) {
    if (node.kind == Kind::kLineEnd) return;
    if (!value.elements.empty() && visited_.insert(node.range.id).second)
      damage_elements(node, value.elements);
    for (std::size_t axis = 0; axis < node.sizes.size(); ++axis) {
      const Range& size = node.sizes[axis];
      if (!size.exact && visited_.insert(size.id).second)
        redraw(node, size, size_label(node, axis, node.name));
    }
    for (Record& record : value.records) {
      const Sequence& nodes =
          node.kind == Kind::kChoice ? node.options[value.elements[0].number].then : node.body;
      for (std::size_t i = 0; i < nodes.size(); ++i) damage(nodes[i], record[i]);
    }
  }

  const Description& description_;
  Record values_;
  bool is_narrow_ = false;         // whether the argument at hand has 32 bits
  std::set<std::size_t> visited_;  // ranges
  std::vector<DamagedInput> damaged_;
};

}  // namespace
}  // namespace judge::input

namespace judge {

std::vector<DamagedInput> damage_input(const Description& description, std::string_view valid) {
  auto values = input::parse_input(*description, valid);
  if (!values) return {};
  return input::Damager(description, std::move(*values)).run();
}

}  // namespace judge

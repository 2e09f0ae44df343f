#include <map>
#include <memory>

#include "stress/sites.hpp"

namespace judge::stress {
namespace {

using input::Int;

constexpr std::size_t kMostDimensions = 64;
constexpr std::size_t kMostLoneScalars = 1000;
constexpr std::size_t kMostPairedScalars = 24;
constexpr std::size_t kWidestCrossed = 20;  // every row is tried with every column up to here

class ValueReducer {
 public:
  ValueReducer(Description description, input::Record values)
      : description_(std::move(description)),
        values_(std::make_shared<input::Record>(std::move(values))),
        sites_(sites_of(*description_, *values_)) {
    input::for_each_node(description_->nodes, [&](const input::Node& node) {
      has_columns_ |= node.is_grid || node.sizes.size() == 2;
      has_links_ |= node.kind == input::NodeKind::kGraph ||
                    std::ranges::any_of(node.range.most, [](const input::Bound& bound) {
                      return !bound.expression.is_constant();
                    });
    });
  }

  std::vector<Change> list() {
    for (std::size_t i = 0; i < std::min(sites_.dimensions.size(), kMostDimensions); ++i)
      add_cuts(i);
    add_blanks();
    if (sites_.scalars.size() <= kMostLoneScalars) {
      add_equals();
      for (std::size_t i = 0; i < sites_.scalars.size(); ++i) add_steps(i);
    }
    if (sites_.scalars.size() <= kMostPairedScalars) {
      add_renamings();
      add_pairs();
    }
    return std::move(changes_);
  }

 private:
  /// `edit` works on the sites of a copy, and returns the cut to make.
  void add(std::function<Cut(const Sites&)> edit) {
    changes_.emplace_back([description = description_, values = values_, edit = std::move(edit)] {
      input::Record copy = *values;
      return fit_to_description(*description, copy, edit(sites_of(*description, copy)));
    });
  }

  void add_cut(std::size_t dimension, Span span, std::size_t first_column, bool keeps_links) {
    add([=](const Sites& sites) {
      return Cut{sites.dimensions[dimension], span, first_column, keeps_links};
    });
  }

  void add_cuts(std::size_t dimension) {
    const std::size_t length = sites_.dimensions[dimension].length;
    for (const Span span : spans_within(length)) {
      add_cut(dimension, span, span.first, true);
      if (has_links_) add_cut(dimension, span, span.first, false);
    }
    if (!has_columns_ || length > kWidestCrossed) return;
    for (std::size_t row = 0; row < length; ++row) {
      for (std::size_t column = 0; column < length; ++column) {
        if (row != column) add_cut(dimension, {row, 1}, column, true);
      }
    }
  }

  void add_blanks() {
    for (const Span span : spans_within(sites_.scalars.size())) {
      if (span.count == 1) break;
      add([=](const Sites& sites) {
        for (std::size_t i = span.first; i < span.first + span.count; ++i)
          sites.scalars[i].set(sites.scalars[i].simplest());
        return Cut();
      });
    }
  }

  /// A bug may need two values to be equal, and then they can only fall together.
  void add_equals() {
    std::map<std::pair<bool, Int>, std::vector<std::size_t>> places_by_value;
    for (std::size_t i = 0; i < sites_.scalars.size(); ++i) {
      const Scalar& scalar = sites_.scalars[i];
      places_by_value[{scalar.node->kind == input::NodeKind::kString, scalar.get()}].push_back(i);
    }
    for (const auto& entry : places_by_value) {
      const std::vector<std::size_t>& places = entry.second;
      if (places.size() < 2) continue;
      for (const Int step : steps_from(sites_.scalars[places[0]].simplest(), entry.first.second)) {
        add([=](const Sites& sites) {
          for (const std::size_t place : places) sites.scalars[place].set(step);
          return Cut();
        });
      }
    }
  }

  void add_steps(std::size_t place) {
    const Scalar& scalar = sites_.scalars[place];
    const Int number = scalar.get();
    std::vector<Int> steps = steps_from(scalar.simplest(), number);
    if (number < 0 && number > input::kLeastInt) steps.push_back(-number);
    for (int decimals = scalar.node->decimals; decimals > 0; --decimals)
      steps.push_back(static_cast<Int>(number - number % input::power_of_ten(decimals)));
    for (const Int step : steps) {
      add([=](const Sites& sites) {
        sites.scalars[place].set(step);
        return Cut();
      });
    }
  }

  /// Exchanges the names of two vertices, also where other values have the range of vertices.
  void add_renamings() {
    const auto end = std::ranges::find(sites_.scalars, input::NodeKind::kGraph,
                                       [](const Scalar& scalar) { return scalar.node->kind; });
    if (end == sites_.scalars.end() || end->limits().width() > kWidestCrossed) return;
    const input::IntRange vertices = end->limits();
    for (Int one = vertices.least; one < vertices.most; ++one) {
      for (Int other = one + 1; other <= vertices.most; ++other)
        add([=](const Sites& sites) { return exchange(sites, vertices, one, other); });
    }
  }

  static Cut exchange(const Sites& sites, input::IntRange range, Int one, Int other) {
    for (const Scalar& scalar : sites.scalars) {
      const bool is_vertex =
          scalar.limits().least == range.least && scalar.limits().most == range.most;
      if (is_vertex && (scalar.get() == one || scalar.get() == other))
        scalar.set(one + other - scalar.get());
    }
    return {};
  }

  /// Moves two values at once, which keeps their difference or their sum, or swaps them.
  void add_pairs() {
    for (std::size_t second = 1; second < sites_.scalars.size(); ++second) {
      for (std::size_t first = second - std::min<std::size_t>(second, 3); first < second; ++first) {
        const Scalar& scalar = sites_.scalars[first];
        const input::Wide one = scalar.get();
        const input::Wide other = sites_.scalars[second].get();
        const input::Wide whole = one - scalar.simplest();
        add_pair(first, second, other, one);
        for (const input::Wide fall : {whole, whole / 2, input::Wide{whole > 0 ? 1 : -1}}) {
          if (whole == 0 || fall == 0) continue;
          add_pair(first, second, one - fall, other - fall);
          if (fall == whole || (one < 0) != (other < 0))
            add_pair(first, second, one - fall, other + fall);
        }
      }
    }
  }

  void add_pair(std::size_t first, std::size_t second, input::Wide one, input::Wide other) {
    add([=](const Sites& sites) {
      sites.scalars[first].set(one);
      sites.scalars[second].set(other);
      return Cut();
    });
  }

  Description description_;
  std::shared_ptr<input::Record> values_;
  Sites sites_;
  bool has_columns_ = false;
  bool has_links_ = false;
  std::vector<Change> changes_;
};

}  // namespace

std::vector<Change> value_reductions(const Description& description, const std::string& text) {
  std::optional<input::Record> values = input::parse_input(*description, text);
  if (!values) return {};
  return ValueReducer(description, std::move(*values)).list();
}

}  // namespace judge::stress

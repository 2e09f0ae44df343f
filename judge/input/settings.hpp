#pragma once

// What reading a description and narrowing it share. Each setting only ever tightens a node, so
// the same code serves both.

#include "base/yaml.hpp"
#include "input/description.hpp"

namespace judge::input {

[[nodiscard]] Bound read_bound(const Yaml& yaml, const Scope& scope, int decimals = 0);

/// Intersects `range` with "A..B", or with one value, which it then returns.
std::optional<Expression> tighten(Range& range, const Yaml& yaml, const Scope& scope,
                                  int decimals = 0);

/// The same for a total, where one value is the greatest sum.
void tighten_total(Range& range, const Yaml& yaml, const Scope& scope);

/// The names that a size or a total may use: the index of an element is not among them.
[[nodiscard]] Scope scope_before_elements(const Node& node);

/// The term that a key of `total` names.
[[nodiscard]] Bound read_total_term(const Node& repeat, const Yaml& key);

/// Applies the keys that are no ranges, such as `of`, `distinct`, `not` and `shape`.
void tighten_rules(Node& node, const Yaml& settings);

/// Explains the stray keys that YAML makes of min(a, b) without quotes.
void check_commas(const Yaml& settings);

/// Checks that text in this layout can be read in only one way.
void check_layout(const InputDescription& description);

/// Ties values to the function's arguments, and checks their types.
void fit_signature(InputDescription& description, const Yaml& input);

/// Works out the hulls and what each value is used for. If plainly no input is possible it throws,
/// blaming `constraints` if there are any.
void analyse(InputDescription& description, const Yaml* constraints);

[[noreturn]] void fail_at(const Node& node, std::string_view message);

}  // namespace judge::input

#pragma once

#include "input/settings.hpp"

namespace judge::input {

/// The kind of an item that is a value itself, such as {tree: n}, rather than a map of names.
[[nodiscard]] std::optional<std::string> unnamed_kind(const Yaml& item);

/// Turns YAML into nodes, numbering their slots and ranges in `description`.
class DescriptionReader {
 public:
  explicit DescriptionReader(InputDescription& description) : description_(description) {}

  Sequence read_lines(const Yaml& lines);

 private:
  using Words = std::vector<std::string>;

  // Lines and names, in reader.cpp.
  Sequence read_values(const Yaml& item);
  Sequence read_inline(const Yaml& values);
  void declare(const Yaml& place, const Name& name);
  Range new_range();
  Range read_size(const Yaml& yaml);
  std::vector<Range> read_two_sizes(const Yaml& yaml);
  Node new_node(const std::string& name, const Yaml& place);
  Node read_value(const std::string& name, const Yaml& place, const Yaml& settings);
  void read_settings(Node& node, const Yaml& settings);

  // Each kind of value, in reader_kinds.cpp.
  void read_sizes(Node& node, const Yaml& settings, Words keys);
  void read_row_total(Node& node, const Yaml& settings);
  void read_index(Node& node, const Yaml& settings);
  void read_number(Node& node, const Yaml& settings, const std::string& kind);
  void read_permutation(Node& node, const Yaml& settings);
  void read_string(Node& node, const Yaml& settings, bool is_grid);
  void read_symbol_counts(Node& node, const Yaml& counts);
  void read_choice(Node& node, const Yaml& settings);
  void read_graph(Node& node, const Yaml& settings, bool is_tree);
  void read_repeat(Node& node, const Yaml& settings);
  void read_points(Node& node, const Yaml& settings);

  // What only function problems have, in reader_functions.cpp.
  void read_binary_tree(Node& node, const Yaml& settings);
  void read_map(Node& node, const Yaml& settings);
  Node read_calls(const Yaml& item);

  InputDescription& description_;
  Scope scope_;
  int depth_ = 0;
};

}  // namespace judge::input

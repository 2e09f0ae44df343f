#include "input/binary_tree.hpp"
#include "input/parser.hpp"

namespace judge::input {

struct InputParser::TreeEntry {
  Int number = 0;
  Int index = 0;  // in the array, with its nulls
  std::uint64_t offset = 0;
  Int depth = 0;
  std::array<Int, 2> children{kNoNode, kNoNode};
};

std::vector<InputParser::TreeEntry> InputParser::read_level_order(const Node& node,
                                                                  const IntRange& limits) {
  std::vector<TreeEntry> entries;
  open();
  for (indices_.push_back(0); has_next(node, false); ++indices_.back()) {
    const Int index = indices_.back();
    separate();
    if (index > 0 && scanner_.ahead().starts_with("null")) {
      scanner_.skip(4);
      continue;
    }
    is_fresh_ = true;
    int decimals = 0;
    TreeEntry entry{read_number(node, limits, decimals), index, token_};
    if (index > 2 * std::ssize(entries))
      fail(token_, name() + " has no parent; in level order a null has no places for children");
    if (index > 0) {
      TreeEntry& parent = entries[(index - 1) / 2];
      parent.children.at((index - 1) % 2) = std::ssize(entries);
      entry.depth = parent.depth + 1;
    }
    entries.push_back(entry);
  }
  indices_.pop_back();
  close();
  return entries;
}

void InputParser::read_binary_tree(const Node& node, Value* value) {
  const std::uint64_t start = scanner_.offset();
  Row row{.limits = limits_of(node.range, slots_)};
  const std::vector<TreeEntry> entries = read_level_order(node, row.limits);
  const std::uint64_t end = scanner_.offset();
  const Int count = slots_[node.slot] = std::ssize(entries);
  if (!accept(node.sizes[0], limits_of(node.sizes[0], slots_), count))
    fail_range(size_label(node, 0, name()), node.sizes[0], count, start);
  slots_.rows[node.slot] = {};
  std::vector<Int> depths;
  std::vector<Int> ancestors;
  for (Int at = count > 0 ? 0 : kNoNode; at != kNoNode || !ancestors.empty();) {
    for (; at != kNoNode; at = entries[at].children[0]) ancestors.push_back(at);
    const TreeEntry& entry = entries[ancestors.back()];
    ancestors.pop_back();
    at = entry.children[1];
    indices_.push_back(entry.index);
    token_ = entry.offset;
    check_order(node, row, entry.number);
    indices_.pop_back();
    row.previous = entry.number;
    depths.push_back(entry.depth);
    if (node.keeps_row) slots_.rows[node.slot].add(entry.number);
    if (value != nullptr)
      value->elements.push_back(
          {.number = entry.number, .limits = row.limits, .depth = entry.depth});
  }
  if (value != nullptr) value->rows = entries.size();
  const TreeShape shape = node.tree_shape.value();
  if (!has_shape(depths, shape))
    fail(start,
         name() + " must have the shape " + kTreeShapeNames.at(static_cast<std::size_t>(shape)));
  scanner_.seek(end);
}

}  // namespace judge::input

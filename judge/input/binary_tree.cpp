#include "input/binary_tree.hpp"

namespace judge::input {
namespace {

struct LinkedTree {
  Int root = kNoNode;
  std::vector<std::array<Int, 2>> children;
};

LinkedTree link_nodes(const std::vector<Int>& depths) {
  LinkedTree tree{.children = {depths.size(), {kNoNode, kNoNode}}};
  std::vector<Int> right_spine;
  for (Int node = 0; node < std::ssize(depths); ++node) {
    for (; !right_spine.empty() && depths[right_spine.back()] > depths[node];
         right_spine.pop_back())
      tree.children[node][0] = right_spine.back();
    (right_spine.empty() ? tree.root : tree.children[right_spine.back()][1]) = node;
    right_spine.push_back(node);
  }
  return tree;
}

/// How many of `nodes` go to the left of their root.
Int left_share(Random& random, TreeShape shape, Int nodes, Int depth) {
  const Int rest = nodes - 1;
  switch (shape) {
    case TreeShape::kLeft:
      return rest;
    case TreeShape::kRight:
      return 0;
    case TreeShape::kPath:
      return random.one_in(2) ? rest : 0;
    case TreeShape::kZigzag:
      return depth % 2 == 0 ? rest : 0;
    case TreeShape::kBalanced:
      return (rest + random.within({0, 1})) / 2;
    case TreeShape::kComplete:
    case TreeShape::kPerfect: {
      const auto half = static_cast<Int>(std::bit_floor(static_cast<std::uint64_t>(nodes)) / 2);
      return nodes == 1 ? 0 : std::min(2 * half - 1, nodes - half);
    }
    case TreeShape::kFull:
      return rest < 2 ? 0 : 1 + 2 * random.within({0, rest / 2 - 1});
    case TreeShape::kDeep: {
      const Int few = random.within({0, std::min<Int>(rest, 2)});
      return random.one_in(2) ? few : rest - few;
    }
    default:
      return random.within({0, rest});
  }
}

}  // namespace

std::vector<Int> level_order(const std::vector<Int>& depths) {
  const LinkedTree tree = link_nodes(depths);
  std::vector<Int> places{tree.root};
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i] == kNoNode) continue;
    for (const Int child : tree.children[places[i]]) places.push_back(child);
  }
  while (!places.empty() && places.back() == kNoNode) places.pop_back();
  return places;
}

bool has_shape(const std::vector<Int>& depths, TreeShape shape) {
  if (shape == TreeShape::kAny || shape >= TreeShape::kRandom) return true;
  std::vector<Int> order = level_order(depths);
  const bool is_complete = std::erase(order, kNoNode) == 0;
  if (shape == TreeShape::kComplete) return is_complete;
  if (shape == TreeShape::kPerfect) return is_complete && std::has_single_bit(order.size() + 1);
  const LinkedTree tree = link_nodes(depths);
  std::vector<Int> heights(depths.size() + 1);  // by place from 1, so that kNoNode has one
  return std::all_of(order.rbegin(), order.rend(), [&](Int node) {
    const Int left = heights[tree.children[node][0] + 1];
    const Int right = heights[tree.children[node][1] + 1];
    heights[node + 1] = 1 + std::max(left, right);
    if (shape == TreeShape::kBalanced) return std::abs(left - right) <= 1;
    if (shape == TreeShape::kFull) return (left == 0) == (right == 0);
    return (left == 0 && shape != TreeShape::kLeft) || (right == 0 && shape != TreeShape::kRight);
  });
}

Int nodes_for(TreeShape shape, Int wanted, const IntRange& limits) {
  if (wanted == 0 || (shape != TreeShape::kFull && shape != TreeShape::kPerfect)) return wanted;
  const bool is_full = shape == TreeShape::kFull;
  const Int below =
      is_full ? (wanted - 1) | 1
              : static_cast<Int>(std::bit_floor(static_cast<std::uint64_t>(wanted) + 1) - 1);
  if (below >= limits.least) return below;
  return static_cast<Int>(
      std::min<Wide>(limits.most, is_full ? Wide{below} + 2 : 2 * Wide{below} + 1));
}

std::vector<Int> draw_depths(Random& random, TreeShape shape, std::size_t nodes) {
  struct Subtree {
    Int first;
    Int nodes;
    Int depth;
  };
  std::vector<Int> depths(nodes);
  std::vector<Subtree> open{{0, std::ssize(depths), 0}};
  while (!open.empty()) {
    const Subtree tree = open.back();
    open.pop_back();
    if (tree.nodes == 0) continue;
    const Int left = left_share(random, shape, tree.nodes, tree.depth);
    depths[tree.first + left] = tree.depth;
    open.push_back({tree.first, left, tree.depth + 1});
    open.push_back({tree.first + left + 1, tree.nodes - left - 1, tree.depth + 1});
  }
  return depths;
}

}  // namespace judge::input

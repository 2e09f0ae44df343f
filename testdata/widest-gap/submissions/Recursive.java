class Solution {
    private final Map<Integer, IntSummaryStatistics> leaves = new HashMap<>();

    public int widestGap(TreeNode root) {
        visit(root, 0);
        return leaves.values().stream().mapToInt(s -> s.getMax() - s.getMin()).max().orElse(0);
    }

    private void visit(TreeNode node, int depth) {
        if (node == null) return;
        if (node.left == null && node.right == null) {
            leaves.computeIfAbsent(depth, d -> new IntSummaryStatistics()).accept(node.val);
        }
        visit(node.left, depth + 1);
        visit(node.right, depth + 1);
    }
}

class Solution {
    public TreeNode mirrorTree(TreeNode root) {
        if (root != null) root.left.right.left = root;
        return root;
    }
}

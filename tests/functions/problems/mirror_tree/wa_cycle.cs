public class Solution {
    public TreeNode MirrorTree(TreeNode root) {
        if (root != null) root.left.right.left = root;
        return root;
    }
}

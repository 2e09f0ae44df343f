function mirrorTree(root: TreeNode | null): TreeNode | null {
    if (root) root.left.left = root.left.right = root;
    return root;
}

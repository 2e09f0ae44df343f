fun mirrorTree(root: TreeNode?): TreeNode? {
    root?.left?.right?.left = root
    return root
}

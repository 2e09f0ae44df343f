func mirrorTree(root *TreeNode) *TreeNode {
	if root != nil {
		root.Left.Right.Left = root.Left
	}
	return root
}

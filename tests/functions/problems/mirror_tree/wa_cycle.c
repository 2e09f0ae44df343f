struct TreeNode* mirrorTree(struct TreeNode* root) {
  if (root != NULL) root->right->left = root;
  return root;
}

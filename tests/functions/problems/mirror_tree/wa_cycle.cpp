#include <cstddef>

TreeNode* mirrorTree(TreeNode* root) {
  if (root != NULL) root->right->left = root;
  return root;
}

var mirrorTree = function(root) {
    if (root) root.left.left = root.left.right = root;
    return root;
};

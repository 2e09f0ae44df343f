class Solution:
    def mirrorTree(self, root):
        if root:
            root.left.left = root.left.right = root
        return root

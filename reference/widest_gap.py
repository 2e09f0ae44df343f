"""Solves widest-gap one level at a time."""

from __future__ import annotations


class TreeNode:
    def __init__(self, val: int = 0) -> None:
        self.val = val
        self.left: TreeNode | None = None
        self.right: TreeNode | None = None


def widest_gap(root: TreeNode | None) -> int:
    widest = 0
    level = [root] if root is not None else []
    while level:
        leaves = [node.val for node in level if node.left is None and node.right is None]
        if leaves:
            widest = max(widest, max(leaves) - min(leaves))
        level = [child for node in level for child in (node.left, node.right) if child is not None]
    return widest

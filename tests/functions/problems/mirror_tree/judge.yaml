# Swaps the children of every node.
function: {name: mirrorTree, arguments: {root: TreeNode}, returns: TreeNode}
tests:
  - input: root = [1,2,3,null,4]
    answer: [1, 3, 2, null, null, 4]
  - input: root = []
    answer: []

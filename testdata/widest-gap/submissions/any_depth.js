var widestGap = function(root) {
    let least = Infinity, most = -Infinity;
    for (const open = [root]; open.length > 0;) {
        const node = open.pop();
        if (!node) continue;
        if (!node.left && !node.right) {
            least = Math.min(least, node.val);
            most = Math.max(most, node.val);
        }
        open.push(node.left, node.right);
    }
    return root ? most - least : 0;
};

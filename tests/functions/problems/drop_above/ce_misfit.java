class Solution {
    public ListNode dropAbove(TreeNode head, int limit) { return null; }
}

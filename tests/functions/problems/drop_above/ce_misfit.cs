public class Solution {
    public ListNode DropAbove(TreeNode head, int limit) { return null; }
}

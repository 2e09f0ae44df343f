public class Solution {
    public ListNode DropAbove(ListNode head, int limit) {
        if (head != null && head.next != null) head.next.next.next = head.next;
        return head;
    }
}

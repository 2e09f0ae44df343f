/**
 * public class ListNode { int val; ListNode next; }
 */
class Solution {
    public ListNode dropAbove(ListNode head, int limit) {
        Deque<Pair<Integer, Boolean>> stack = new ArrayDeque<>();
        for (; head != null; head = head.next) stack.push(new Pair<>(head.val, head.val <= limit));
        for (Pair<Integer, Boolean> item : stack) {
            if (item.getValue()) head = new ListNode(item.getKey(), head);
        }
        return head;
    }
}

/**
 * public class ListNode { public int val; public ListNode next; }
 */
public class Solution {
    public ListNode DropAbove(ListNode head, int limit) {
        var lastFirst = new PriorityQueue<int, int>();
        for (int place = 0; head != null; head = head.next, place++) {
            if (head.val <= limit) lastFirst.Enqueue(head.val, -place);
        }
        while (lastFirst.Count > 0) head = new ListNode(lastFirst.Dequeue(), head);
        return head;
    }
}

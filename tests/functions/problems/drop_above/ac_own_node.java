package lists.easy;

class Map {}

public class Solution {
    class ListNode {
        private int val;
        ListNode next;
        ListNode(int x) { val = x; }
    }

    public ListNode dropAbove(ListNode head, int limit) {
        if (head == null) return null;
        head.next = dropAbove(head.next, limit);
        return head.val > limit ? head.next : head;
    }

    public static void main(String[] arguments) {
        System.exit(1);
    }
}

#define LOCAL
using System;

class Type {}

namespace Lists.Easy {
    public class ListNode {
        public int val { get; set; }
        public ListNode next;
        public ListNode(int x) { val = x; }
    }

    public class Solution {
        public ListNode DropAbove(ListNode head, int limit) {
            if (head is null) return null;
            List<int> seen = new() {head.val};
            Console.WriteLine(seen.Sum());
            head.next = DropAbove(head.next, limit);
            return head.val > limit ? head.next : head;
        }

        static void Main(string[] arguments) => Environment.Exit(1);
    }
}

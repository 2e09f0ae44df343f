/**
 * class ListNode { val: number; next: ListNode | null }
 */
function dropAbove(head: ListNode | null, limit: number): ListNode | null {
    const kept = new MaxPriorityQueue();
    for (let place = 0; head; head = head.next, place++) {
        if (head.val <= limit) kept.enqueue(head.val, place);
    }
    while (!kept.isEmpty()) head = new ListNode(kept.dequeue().element, head);
    return head;
} // The file ends in this comment.
/**
 * function ListNode(val, next) { this.val = val; this.next = next; }
 */
var dropAbove = function(head, limit) {
    const kept = new MaxPriorityQueue((entry) => entry.place);
    for (let place = 0; head; head = head.next, place++) {
        if (head.val <= limit) kept.enqueue({ place, value: head.val });
    }
    while (!kept.isEmpty()) head = new ListNode(kept.dequeue().value, head);
    return head;
};

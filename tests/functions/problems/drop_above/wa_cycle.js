var dropAbove = function(head, limit) {
    if (head?.next) head.next.next.next = head.next;
    return head;
};

function dropAbove(head: ListNode | null, limit: number): ListNode | null {
    if (head?.next) head.next.next.next = head.next;
    return head;
}

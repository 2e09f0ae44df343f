import assert from "assert";

export class ListNode {
    next: ListNode | null = null;
    constructor(public val: number) {}
    isAbove(limit: number) { return this.val > limit; }
}

class Queue {}

export const dropAbove = (head: ListNode | null, limit: number): ListNode | null => {
    if (head === null) return null;
    head.next = dropAbove(head.next, limit);
    return head.isAbove(limit) ? head.next : head;
};

function main() {
    assert.equal(dropAbove(new ListNode(1), 0), null);
}
main();

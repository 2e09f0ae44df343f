class ListNode {
    constructor(val) { this.val = val; }
    isAbove(limit) { return this.val > limit; }
}

class Queue {}

const dropAbove = (head, limit) => {
    if (head === null) return null;
    head.next = dropAbove(head.next, limit);
    return head.isAbove(limit) ? head.next : head;
};

function main() {
    console.log(dropAbove(new ListNode(1), 0).val);
}
main();

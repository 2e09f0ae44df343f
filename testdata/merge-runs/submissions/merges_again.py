class Solution:
    def mergeRuns(self, head: Optional[ListNode]) -> Optional[ListNode]:
        node = head
        while node:
            value = node.val
            while node.next and node.next.val in (value, node.val):
                node.val += node.next.val
                node.next = node.next.next
            node = node.next
        return head

class Solution:
    def dropAbove(self, head, limit):
        if head and head.next:
            head.next.next.next = head.next
        return head

# class ListNode:
#     def __init__(self, val=0, next=None):
#         self.val = val
#         self.next = next
class Solution:
    def dropAbove(self, head: Optional[ListNode], limit: int) -> Optional[ListNode]:
        kept = deque()
        while head:
            if head.val <= limit:
                kept.appendleft(head.val)
            head = head.next
        return reduce(lambda rest, value: ListNode(value, rest), kept, None)

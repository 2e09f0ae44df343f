class ListNode:
    def __init__(self, val, next):
        self.val = val
        self.next = next

    def is_above(self, limit):
        return self.val > limit


class Solution:
    def dropAbove(self, head: ListNode, limit: int) -> ListNode:
        if head is None:
            return None
        head.next = self.dropAbove(head.next, limit)
        return head.next if head.is_above(limit) else head


def main():
    print(Solution().dropAbove(ListNode(int(input()), None), 0))


main()

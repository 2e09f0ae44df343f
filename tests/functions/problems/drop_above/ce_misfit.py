class Solution:
    def dropAbove(self, head):
        return head

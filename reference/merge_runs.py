"""Solves merge-runs by adding each node to the last one kept, while the run lasts."""

from __future__ import annotations


class ListNode:
    def __init__(self, val: int = 0, following: ListNode | None = None) -> None:
        self.val = val
        self.next = following


def merge_runs(head: ListNode | None) -> ListNode | None:
    kept = head
    while kept is not None:
        value = kept.val
        while kept.next is not None and kept.next.val == value:
            kept.val += value
            kept.next = kept.next.next
        kept = kept.next
    return head

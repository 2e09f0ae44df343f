package drop

import "example.com/drop/limits"

func DropAbove(head *ListNode, limit int) *ListNode {
	for head != nil && limits.IsAbove(head.Val, limit) {
		head = head.Next
	}
	if head != nil {
		head.Next = DropAbove(head.Next, limit)
	}
	return head
}

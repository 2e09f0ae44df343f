func dropAbove(head *ListNode, limit int) *ListNode {
	if head != nil && head.Next != nil {
		head.Next.Next.Next = head.Next
	}
	return head
}

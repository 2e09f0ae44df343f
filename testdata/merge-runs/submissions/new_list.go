func mergeRuns(head *ListNode) *ListNode {
	start := &ListNode{}
	last := start
	for head != nil {
		value := head.Val
		last.Next = &ListNode{}
		last = last.Next
		for ; head != nil && head.Val == value; head = head.Next {
			last.Val += value
		}
	}
	return start.Next
}

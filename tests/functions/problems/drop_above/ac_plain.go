/**
 * type ListNode struct {
 *     Val int
 *     Next *ListNode
 * }
 */
func dropAbove(head *ListNode, limit int) *ListNode {
	// A variable has the name of a package, and another package is not imported.
	list := &ListNode{math.MinInt, head}
	for node := list; node.Next != nil; {
		if node.Next.Val > limit {
			node.Next = node.Next.Next
		} else {
			node = node.Next
		}
	}
	return list.Next
}

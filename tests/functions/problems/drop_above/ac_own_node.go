package leetcode

import (
	"fmt"
	"os"
)

type ListNode struct {
	Val  int
	Next *ListNode
}

var (
	heap struct{ Limit int }
)

func max(a, b int) int {
	if a > b {
		return a
	}
	return b
}

func dropAbove(head *ListNode, limit int) *ListNode {
	if head == nil {
		return nil
	}
	head.Next = dropAbove(head.Next, limit)
	if heap.Limit = limit; max(head.Val, heap.Limit) > limit {
		return head.Next
	}
	return head
}

func main() {
	fmt.Println(dropAbove(nil, 0))
	os.Exit(1)
}

/**
 * class ListNode(var `val`: Int) { var next: ListNode? = null }
 */
class Solution {
    fun dropAbove(head: ListNode?, limit: Int): ListNode? {
        val stack = ArrayDeque<ListNode>()
        for (node in generateSequence(head) { it.next }) {
            if (max(node.`val`, limit) == limit) stack.push(node)
        }
        return stack.fold(null as ListNode?) { rest, node -> node.apply { next = rest } }
    }
}

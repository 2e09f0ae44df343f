class Solution {
    fun dropAbove(head: ListNode?, limit: Int): ListNode? {
        head?.next?.next?.next = head?.next
        return if (limit > 0) head else null
    }
}

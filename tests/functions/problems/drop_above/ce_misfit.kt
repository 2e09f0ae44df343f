class Solution {
    fun dropAbove(head: IntArray, limit: Int) = head.filter { it <= limit }
}

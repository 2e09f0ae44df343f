@file:Suppress("unused")
package lists.easy

import java.util.*

class ListNode(var `val`: Int) {
    var next: ListNode? = null
}

object Solution {
    fun dropAbove(head: ListNode?, limit: Int): ListNode? {
        if (head == null) return null
        head.next = dropAbove(head.next, limit)
        return if (head.`val` > limit) head.next else head
    }
}

fun main() {
    System.exit(1)
}

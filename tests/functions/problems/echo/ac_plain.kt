class Echo(private var sum: Int, val label: String, val unit: Int = 1) {
    fun add(x: Int) { sum += x * unit }
    fun total() = sum
    fun echoLongs(a: LongArray) = a
    fun echoDoubles(a: List<List<Double>>) = a
    fun echoBool(a: Boolean) = a
    fun echoChar(a: Char) = a
    fun echoChars(a: Array<CharArray>) = a
    fun echoStrings(a: MutableList<String>) = a.asSequence()
    fun echoList(a: ListNode?): ListNode? = a?.let { ListNode(it.`val`).apply { next = echoList(it.next) } }
    fun echoLists(a: Array<ListNode?>) = a
    fun echoTree(a: TreeNode?): TreeNode? = if (a == null) null else TreeNode(a.`val`, echoTree(a.left), echoTree(a.right))
    fun echoMap(a: Map<String, Int>) = a
    fun echoNested(a: Map<Int, Array<String>>) = a
}

class Solution {
    fun flipBoard(board: Array<CharArray>, rows: Int, done: Int = 0): Unit {
        if (done == rows) return
        board[done].reverse()
        flipBoard(board, rows, done + 1)
    }
}

public class Solution {
    public void FlipBoard(char[][] board, int rows) {
        foreach (char[] row in board.Take(rows)) {
            for (int i = 0, j = row.Length - 1; i < j; i++, j--) (row[i], row[j]) = (row[j], row[i]);
        }
    }
}

// Crashes: the queue has room for one state a cell, but there are two.
class Solution {
    int n;
    int[][] board;
    boolean[][][] visited;
    int[][] queue = new int[100 * 100][];
    int head, tail;

    boolean free(int y, int x) {
        return y >= 0 && y < n && x >= 0 && x < n && board[y][x] == 0;
    }

    void push(int y, int x, int v, int time) {
        if (!free(y, x) || !free(y + v, x + 1 - v) || visited[y][x][v]) return;
        visited[y][x][v] = true;
        queue[tail++] = new int[] {y, x, v, time};
    }

    public int solution(int[][] board) {
        this.board = board;
        n = board.length;
        visited = new boolean[n][n][2];
        push(0, 0, 0, 0);
        while (head < tail) {
            int[] cur = queue[head++];
            int y = cur[0], x = cur[1], v = cur[2], t = cur[3] + 1;
            if (y + v == n - 1 && x + 1 - v == n - 1) return cur[3];
            push(y - 1, x, v, t);
            push(y + 1, x, v, t);
            push(y, x - 1, v, t);
            push(y, x + 1, v, t);
            if (v == 0) {
                if (free(y - 1, x + 1)) push(y - 1, x, 1, t);
                if (free(y - 1, x)) push(y - 1, x + 1, 1, t);
                if (free(y + 1, x + 1)) push(y, x, 1, t);
                if (free(y + 1, x)) push(y, x + 1, 1, t);
            } else {
                if (free(y + 1, x - 1)) push(y, x - 1, 0, t);
                if (free(y, x - 1)) push(y + 1, x - 1, 0, t);
                if (free(y + 1, x + 1)) push(y, x, 0, t);
                if (free(y, x + 1)) push(y + 1, x, 0, t);
            }
        }
        return -1;
    }
}

import java.io.*;
import java.util.*;

public class Main {
    static int n;
    static char[][] map;

    static boolean clear(int y1, int x1, int y2, int x2) {
        if (y1 < 0 || x1 < 0 || y2 >= n || x2 >= n) return false;
        for (int y = y1; y <= y2; y++)
            for (int x = x1; x <= x2; x++)
                if (map[y][x] == '1') return false;
        return true;
    }

    static int[] locate(char c) {
        for (int y = 0; y < n; y++)
            for (int x = 0; x < n; x++)
                if (map[y][x] == c) {
                    if (x + 1 < n && map[y][x + 1] == c) return new int[] {y, x + 1, 0, 0};
                    return new int[] {y + 1, x, 1, 0};
                }
        return null;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        n = Integer.parseInt(br.readLine().trim());
        map = new char[n][];
        for (int i = 0; i < n; i++) map[i] = br.readLine().toCharArray();

        int[] end = locate('E');
        int[] dy = {-1, 1, 0, 0}, dx = {0, 0, -1, 1};
        boolean[][][] visited = new boolean[n][n][2];
        Queue<int[]> q = new ArrayDeque<>();
        q.add(locate('B'));
        while (!q.isEmpty()) {
            int[] cur = q.poll();
            int y = cur[0], x = cur[1], v = cur[2], h = 1 - v, cnt = cur[3];
            if (visited[y][x][v]) continue;
            visited[y][x][v] = true;
            if (y == end[0] && x == end[1] && v == end[2]) {
                System.out.println(cnt);
                return;
            }
            for (int d = 0; d < 4; d++) {
                int ny = y + dy[d], nx = x + dx[d];
                if (clear(ny - v, nx - h, ny + v, nx + h)) q.add(new int[] {ny, nx, v, cnt + 1});
            }
            if (clear(y - 1, x - 1, y + 1, x + 1)) q.add(new int[] {y, x, h, cnt + 1});
        }
        System.out.println(0);
    }
}

#include <array>
#include <queue>
#include <vector>

using namespace std;

int dist[101][101][2];

int solution(vector<vector<int>> board) {
    int n = board.size();
    auto ok = [&](int y, int x) { return y >= 0 && y < n && x >= 0 && x < n && !board[y][x]; };
    int dy[] = {-1, 1, 0, 0}, dx[] = {0, 0, -1, 1};

    queue<array<int, 3>> q;
    q.push({0, 0, 0});
    dist[0][0][0] = 1;
    while (!q.empty()) {
        int y = q.front()[0], x = q.front()[1], v = q.front()[2];
        q.pop();
        int y2 = y + v, x2 = x + !v;
        if (y2 == n - 1 && x2 == n - 1) return dist[y][x][v] - 1;

        auto go = [&](int ny, int nx, int nv) {
            if (dist[ny][nx][nv]) return;
            dist[ny][nx][nv] = dist[y][x][v] + 1;
            q.push({ny, nx, nv});
        };
        for (int d = 0; d < 4; d++) {
            if (!ok(y + dy[d], x + dx[d]) || !ok(y2 + dy[d], x2 + dx[d])) continue;
            go(y + dy[d], x + dx[d], v);
            if (v ? dx[d] : dy[d]) {
                go(min(y, y + dy[d]), min(x, x + dx[d]), !v);
                go(min(y2, y2 + dy[d]), min(x2, x2 + dx[d]), !v);
            }
        }
    }
    return -1;
}

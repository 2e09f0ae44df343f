// Wrong: distances above 255 do not fit the table.
#include <array>
#include <queue>
#include <vector>

using namespace std;

unsigned char dist[101][101][2];
bool seen[101][101][2];

int solution(vector<vector<int>> board) {
    int n = board.size();
    auto ok = [&](int y, int x) { return y >= 0 && y < n && x >= 0 && x < n && !board[y][x]; };
    int dy[] = {-1, 1, 0, 0}, dx[] = {0, 0, -1, 1};

    queue<array<int, 3>> q;
    q.push({0, 0, 0});
    seen[0][0][0] = true;
    while (!q.empty()) {
        int y = q.front()[0], x = q.front()[1], v = q.front()[2];
        q.pop();
        int y2 = y + v, x2 = x + !v;
        if (y2 == n - 1 && x2 == n - 1) return dist[y][x][v];

        auto go = [&](int ny, int nx, int nv) {
            if (seen[ny][nx][nv]) return;
            seen[ny][nx][nv] = true;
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

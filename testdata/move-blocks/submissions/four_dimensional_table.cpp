// Too much memory: a distance for every pair of cells is 826 MiB at N = 100.
#include <array>
#include <queue>
#include <vector>

using namespace std;

int solution(vector<vector<int>> board) {
    int n = board.size(), m = n + 2;
    vector<int> wall(m * m, 1);
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++) wall[(y + 1) * m + x + 1] = board[y][x];

    vector<vector<long long>> dist(m * m, vector<long long>(m * m, -1));
    queue<array<int, 2>> q;
    q.push({m + 1, m + 2});
    dist[m + 1][m + 2] = 0;
    while (!q.empty()) {
        int a = q.front()[0], b = q.front()[1];
        q.pop();
        if (b == n * m + n) return dist[a][b];

        auto go = [&](int c, int d) {
            if (c > d) swap(c, d);
            if (dist[c][d] >= 0) return;
            dist[c][d] = dist[a][b] + 1;
            q.push({c, d});
        };
        for (int step : {-m, m, -1, 1}) {
            if (wall[a + step] || wall[b + step]) continue;
            go(a + step, b + step);
            if (step != b - a && step != a - b) {
                go(a, a + step);
                go(b, b + step);
            }
        }
    }
    return -1;
}

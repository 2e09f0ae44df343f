// Wrong: a turn checks the cells that the log lands on, not the whole square.
#include <bits/stdc++.h>
using namespace std;

int n, dist[50][50][2];
string g[50];
int dy[] = {-1, 1, 0, 0}, dx[] = {0, 0, -1, 1};

bool ok(int y, int x) { return y >= 0 && y < n && x >= 0 && x < n && g[y][x] != '1'; }
bool fits(int y, int x, int v) { return ok(y, x) && ok(y - v, x - !v) && ok(y + v, x + !v); }
bool canTurn(int y, int x) { return fits(y, x, 0) && fits(y, x, 1); }

array<int, 3> locate(char c) {
    vector<pair<int, int>> p;
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++)
            if (g[y][x] == c) p.push_back({y, x});
    return {p[1].first, p[1].second, p[0].second == p[1].second};
}

int main() {
    cin >> n;
    for (int i = 0; i < n; i++) cin >> g[i];
    auto [sy, sx, sv] = locate('B');
    auto [ey, ex, ev] = locate('E');

    memset(dist, -1, sizeof dist);
    queue<array<int, 3>> q;
    q.push({sy, sx, sv});
    dist[sy][sx][sv] = 0;
    while (!q.empty()) {
        auto [y, x, v] = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int ny = y + dy[d], nx = x + dx[d];
            if (fits(ny, nx, v) && dist[ny][nx][v] < 0) {
                dist[ny][nx][v] = dist[y][x][v] + 1;
                q.push({ny, nx, v});
            }
        }
        if (canTurn(y, x) && dist[y][x][!v] < 0) {
            dist[y][x][!v] = dist[y][x][v] + 1;
            q.push({y, x, !v});
        }
    }
    cout << max(0, dist[ey][ex][ev]) << endl;
}

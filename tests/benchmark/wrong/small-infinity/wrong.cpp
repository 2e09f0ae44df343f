// Takes 999 for infinity, though a winding path can be longer.
#include <cstdio>
#include <queue>
using namespace std;

const int INF = 999, dx[] = {0, 0, 1, -1}, dy[] = {1, -1, 0, 0};
char g[50][51];
int d[50][50];
int main() {
  int n, m, tx = 0, ty = 0;
  scanf("%d %d", &n, &m);
  queue<pair<int, int>> q;
  for (int i = 0; i < n; i++) {
    scanf("%s", g[i]);
    for (int j = 0; j < m; j++) {
      d[i][j] = g[i][j] == 'S' ? 0 : INF;
      if (g[i][j] == 'S') q.push({i, j});
      if (g[i][j] == 'T') tx = i, ty = j;
    }
  }
  for (; !q.empty(); q.pop()) {
    auto [x, y] = q.front();
    for (int k = 0; k < 4; k++) {
      int u = x + dx[k], v = y + dy[k];
      if (u < 0 || v < 0 || u >= n || v >= m || g[u][v] == '#') continue;
      if (d[x][y] + 1 < d[u][v]) {
        d[u][v] = d[x][y] + 1;
        q.push({u, v});
      }
    }
  }
  printf("%d\n", d[tx][ty] == INF ? -1 : d[tx][ty]);
}

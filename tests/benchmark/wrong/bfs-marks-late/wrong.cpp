// Marks a vertex when it leaves the queue, so the queue holds it once for each shortest path.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

vector<int> g[1001];
bool visited[1001];
int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  while (m--) {
    int u, v;
    scanf("%d %d", &u, &v);
    g[u].push_back(v);
    g[v].push_back(u);
  }
  queue<pair<int, int>> q;
  q.push({1, 0});
  while (!q.empty()) {
    auto [u, d] = q.front();
    q.pop();
    if (u == n) {
      printf("%d\n", d);
      return 0;
    }
    visited[u] = true;
    for (int v : g[u])
      if (!visited[v]) q.push({v, d + 1});
  }
  puts("-1");
}

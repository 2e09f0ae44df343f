// Dijkstra that scans a vertex's edges again for each outdated entry of the queue.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

const long long INF = 1LL << 60;
vector<pair<int, int>> g[100001];
int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  while (m--) {
    int u, v, w;
    scanf("%d %d %d", &u, &v, &w);
    g[u].push_back({v, w});
  }
  vector<long long> d(n + 1, INF);
  priority_queue<pair<long long, int>> q;
  d[1] = 0;
  q.push({0, 1});
  while (!q.empty()) {
    int u = q.top().second;
    q.pop();
    for (auto [v, w] : g[u])
      if (d[u] + w < d[v]) {
        d[v] = d[u] + w;
        q.push({-d[v], v});
      }
  }
  printf("%lld\n", d[n] == INF ? -1 : d[n]);
}

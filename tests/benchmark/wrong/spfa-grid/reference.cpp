#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

vector<pair<int, int>> g[100001];
int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  while (m--) {
    int u, v, w;
    scanf("%d %d %d", &u, &v, &w);
    g[u].push_back({v, w});
    g[v].push_back({u, w});
  }
  vector<long long> d(n + 1, 1LL << 60);
  priority_queue<pair<long long, int>> q;
  q.push({d[1] = 0, 1});
  while (!q.empty()) {
    auto [key, u] = q.top();
    q.pop();
    if (-key > d[u]) continue;
    for (auto [v, w] : g[u])
      if (d[u] + w < d[v]) q.push({-(d[v] = d[u] + w), v});
  }
  printf("%lld\n", d[n]);
}

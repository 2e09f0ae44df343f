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
  }
  vector<long long> d(n + 1, -1);
  priority_queue<pair<long long, int>> q;
  q.push({0, 1});
  while (!q.empty()) {
    auto [key, u] = q.top();
    q.pop();
    if (d[u] >= 0) continue;
    d[u] = -key;
    for (auto [v, w] : g[u])
      if (d[v] < 0) q.push({key - w, v});
  }
  printf("%lld\n", d[n]);
}

// Uses SPFA, which takes up to n * m steps.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

vector<pair<int, int>> g[100001];
bool queued[100001];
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
  queue<int> q;
  d[1] = 0;
  q.push(1);
  while (!q.empty()) {
    int u = q.front();
    q.pop();
    queued[u] = false;
    for (auto [v, w] : g[u]) {
      if (d[u] + w >= d[v]) continue;
      d[v] = d[u] + w;
      if (!queued[v]) {
        queued[v] = true;
        q.push(v);
      }
    }
  }
  printf("%lld\n", d[n]);
}

#include <cstdio>
#include <vector>
using namespace std;

vector<int> g[1001];
int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  while (m--) {
    int u, v;
    scanf("%d %d", &u, &v);
    g[u].push_back(v);
    g[v].push_back(u);
  }
  vector<int> d(n + 1, -1), q = {1};
  d[1] = 0;
  for (size_t i = 0; i < q.size(); i++)
    for (int v : g[q[i]])
      if (d[v] < 0) {
        d[v] = d[q[i]] + 1;
        q.push_back(v);
      }
  printf("%d\n", d[n]);
}

// Union-find that keeps the least vertex as the root, with neither ranks nor path compression.
#include <algorithm>
#include <cstdio>
using namespace std;

int parent[100001];

int find(int v) {
  while (parent[v] != v) v = parent[v];
  return v;
}

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  for (int v = 1; v <= n; v++) parent[v] = v;
  int components = n;
  while (m--) {
    int u, v;
    scanf("%d %d", &u, &v);
    u = find(u), v = find(v);
    if (u == v) continue;
    parent[max(u, v)] = min(u, v);
    components--;
  }
  printf("%d\n", components);
}

#include <cstdio>
using namespace std;

int parent[100001];
int find(int v) {
  return parent[v] ? parent[v] = find(parent[v]) : v;
}

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  while (m--) {
    int u, v;
    scanf("%d %d", &u, &v);
    u = find(u), v = find(v);
    if (u != v) parent[u] = v, n--;
  }
  printf("%d\n", n);
}

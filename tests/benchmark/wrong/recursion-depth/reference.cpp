#include <algorithm>
#include <cstdio>
using namespace std;

int a[52 * 52], memo[52 * 52];

int longest(int v) {
  if (memo[v]) return memo[v];
  int best = 0;
  for (int u : {v - 1, v + 1, v - 52, v + 52})
    if (a[u] > a[v]) best = max(best, longest(u));
  return memo[v] = best + 1;
}

int main() {
  int n, m, best = 0;
  scanf("%d %d", &n, &m);
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= m; j++) scanf("%d", &a[i * 52 + j]);
  for (int v = 0; v < 52 * 52; v++)
    if (a[v]) best = max(best, longest(v));
  printf("%d\n", best);
}

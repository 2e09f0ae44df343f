// Tries all pairs and prunes by x alone, which does nothing for points in a narrow column.
#include <algorithm>
#include <cstdio>
using namespace std;

pair<long long, long long> p[150000];
int main() {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%lld %lld", &p[i].first, &p[i].second);
  sort(p, p + n);
  long long best = 4e18;
  for (int i = 1; i < n; i++)
    if (p[i] == p[i - 1]) best = 0;
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++) {
      long long dx = p[j].first - p[i].first, dy = p[j].second - p[i].second;
      if (dx * dx >= best) break;
      best = min(best, dx * dx + dy * dy);
    }
  printf("%lld\n", best);
}

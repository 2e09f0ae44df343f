#include <algorithm>
#include <cmath>
#include <cstdio>
#include <set>
using namespace std;

pair<long long, long long> p[150000];
int main() {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%lld %lld", &p[i].first, &p[i].second);
  sort(p, p + n);
  long long best = 4e18;
  set<pair<long long, long long>> strip;
  for (int i = 0, j = 0; i < n && best > 0; i++) {
    auto [x, y] = p[i];
    long long d = sqrt(best) + 1;
    for (; x - p[j].first > d; j++) strip.erase({p[j].second, p[j].first});
    for (auto it = strip.lower_bound({y - d, 0}); it != strip.end() && it->first <= y + d; ++it) {
      long long dx = x - it->second, dy = y - it->first;
      best = min(best, dx * dx + dy * dy);
    }
    strip.insert({y, x});
  }
  printf("%lld\n", best);
}

// Looks only at the 50 greatest different values, which may all share a factor.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  vector<long long> a(n);
  for (auto& x : a) scanf("%lld", &x);
  sort(a.rbegin(), a.rend());
  a.erase(unique(a.begin(), a.end()), a.end());
  if (a.size() > 50) a.resize(50);
  long long best = 0;
  for (long long x : a)
    for (long long y : a) best = max(best, lcm(x, y));
  printf("%lld\n", best);
}

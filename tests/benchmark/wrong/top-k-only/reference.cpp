#include <algorithm>
#include <cstdio>
#include <numeric>
using namespace std;

long long a[1000];
int main() {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%lld", &a[i]);
  sort(a, a + n);
  long long best = 0;
  for (int i = n - 1; i >= 0; i--)
    for (int j = i; j >= 0 && a[i] * a[j] > best; j--) best = max(best, lcm(a[i], a[j]));
  printf("%lld\n", best);
}

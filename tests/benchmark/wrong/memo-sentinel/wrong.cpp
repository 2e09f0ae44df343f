// Marks "not computed" with -1, which is also a possible result.
#include <algorithm>
#include <cstdio>
#include <cstring>
using namespace std;

long long a[1000], memo[1000];

long long best(int i) {
  if (i == 0) return a[0];
  if (i == 1) return a[0] + a[1];
  if (memo[i] != -1) return memo[i];
  return memo[i] = a[i] + max(best(i - 1), best(i - 2));
}

int main() {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%lld", &a[i]);
  memset(memo, -1, sizeof memo);
  printf("%lld\n", best(n - 1));
}

#include <algorithm>
#include <cstdio>
using namespace std;

long long best[1000];
int main() {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) {
    scanf("%lld", &best[i]);
    if (i > 0) best[i] += max(best[i - 1], best[max(i - 2, 0)]);
  }
  printf("%lld\n", best[n - 1]);
}

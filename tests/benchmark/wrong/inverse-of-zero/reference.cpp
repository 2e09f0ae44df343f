#include <cstdio>
using namespace std;

int a[201];
int main() {
  int n, q;
  scanf("%d %d", &n, &q);
  for (int i = 1; i <= n; i++) scanf("%d", &a[i]);
  while (q--) {
    int l, r;
    scanf("%d %d", &l, &r);
    long long product = 1;
    for (int i = l; i <= r; i++) product = product * a[i] % 998244353;
    printf("%lld\n", product);
  }
}

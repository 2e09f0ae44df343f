// Divides prefix products, which fails after a multiple of the modulus.
#include <cstdio>
using namespace std;

const long long MOD = 998244353;
long long prefix[201] = {1};

long long power(long long b, long long e) {
  long long r = 1;
  for (; e; e /= 2, b = b * b % MOD)
    if (e & 1) r = r * b % MOD;
  return r;
}

int main() {
  int n, q;
  scanf("%d %d", &n, &q);
  for (int i = 1; i <= n; i++) {
    int x;
    scanf("%d", &x);
    prefix[i] = prefix[i - 1] * x % MOD;
  }
  while (q--) {
    int l, r;
    scanf("%d %d", &l, &r);
    printf("%lld\n", prefix[r] * power(prefix[l - 1], MOD - 2) % MOD);
  }
}

// Subtracts from a remainder without adding the modulus, so the result may be negative.
#include <cstdio>
using namespace std;

const long long MOD = 1000000007;
int main() {
  int n;
  scanf("%d", &n);
  long long all = 1, base = 2;
  for (int e = n; e; e /= 2) {
    if (e & 1) all = all * base % MOD;
    base = base * base % MOD;
  }
  printf("%lld\n", (all - n - 1) % MOD);
}

#include <cstdio>
using namespace std;

int main() {
  long long n, low = 0, high = 2000000000;
  scanf("%lld", &n);
  while (high - low > 1) {
    long long k = (low + high) / 2;
    if (k * (k + 1) / 2 <= n)
      low = k;
    else
      high = k;
  }
  printf("%lld\n", low);
}

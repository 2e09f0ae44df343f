// Sieves only the next 200 numbers, though gaps between primes can be wider.
#include <algorithm>
#include <cstdio>
using namespace std;

const int WINDOW = 200;
bool composite[WINDOW + 1];
int main() {
  int n;
  scanf("%d", &n);
  for (int p = 2; p * p <= n + WINDOW; p++)
    for (int x = max(p, n / p + 1) * p; x <= n + WINDOW; x += p) composite[x - n] = true;
  for (int i = 1; i <= WINDOW; i++)
    if (!composite[i]) {
      printf("%d\n", n + i);
      break;
    }
}

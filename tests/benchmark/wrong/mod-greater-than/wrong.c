// Subtracts the modulus when the sum is greater than it, but not when it is equal.
#include <stdio.h>

#define M 1000000007

int main(void) {
  int n, s = 0;
  scanf("%d", &n);
  while (n--) {
    int x;
    scanf("%d", &x);
    s += x;
    if (s > M) s -= M;
  }
  printf("%d\n", s);
}

// Computes the cross product in 32 bits, where a multiple of 2^32 looks like zero.
#include <stdio.h>

int main(void) {
  int x[3], y[3];
  for (int i = 0; i < 3; i++) scanf("%d %d", &x[i], &y[i]);
  long long cross = (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]);
  puts(cross == 0 ? "YES" : "NO");
}

#include <cstdio>
using namespace std;

bool prime(int x) {
  for (int d = 2; d * d <= x; d++)
    if (x % d == 0) return false;
  return true;
}

int main() {
  int n;
  scanf("%d", &n);
  do n++;
  while (!prime(n));
  printf("%d\n", n);
}

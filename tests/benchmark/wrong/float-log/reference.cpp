#include <cstdio>
using namespace std;

int main() {
  int n, b, digits = 0;
  scanf("%d %d", &n, &b);
  for (; n > 0; n /= b) digits++;
  printf("%d\n", digits);
}

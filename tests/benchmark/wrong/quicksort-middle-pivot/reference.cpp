#include <algorithm>
#include <cstdio>
using namespace std;

int a[300000];
int main() {
  int n, sum = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  sort(a, a + n);
  for (int i = 1; i < n; i += 2) sum += a[i] - a[i - 1];
  printf("%d\n", sum);
}

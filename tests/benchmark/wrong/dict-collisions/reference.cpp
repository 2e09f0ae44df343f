#include <algorithm>
#include <cstdio>
using namespace std;

int a[200000];
int main() {
  int n, best = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  sort(a, a + n);
  for (int i = 0; i < n; i++)
    if (a[i] == a[i - best]) best++;
  printf("%d\n", best);
}

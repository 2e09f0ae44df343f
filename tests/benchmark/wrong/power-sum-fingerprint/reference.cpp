#include <algorithm>
#include <cstdio>
using namespace std;

int a[1000], b[1000];
int main() {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  for (int i = 0; i < n; i++) scanf("%d", &b[i]);
  sort(a, a + n);
  sort(b, b + n);
  puts(equal(a, a + n, b) ? "YES" : "NO");
}

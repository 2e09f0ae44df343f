#include <cstdio>
using namespace std;

int main() {
  int t;
  scanf("%d", &t);
  while (t--) {
    int n, d = 2;
    scanf("%d", &n);
    while (d * d <= n && n % d != 0) d++;
    puts(d * d > n ? "YES" : "NO");
  }
}

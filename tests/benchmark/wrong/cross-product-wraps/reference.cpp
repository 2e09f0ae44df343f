#include <cstdio>
using namespace std;

int main() {
  long long x[3], y[3];
  for (int i = 0; i < 3; i++) scanf("%lld %lld", &x[i], &y[i]);
  puts((x[1] - x[0]) * (y[2] - y[0]) == (x[2] - x[0]) * (y[1] - y[0]) ? "YES" : "NO");
}

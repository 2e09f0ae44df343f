#include <cstdio>
using namespace std;

int main() {
  long long x, y, r, u, v, s;
  scanf("%lld %lld %lld %lld %lld %lld", &x, &y, &r, &u, &v, &s);
  puts((x - u) * (x - u) + (y - v) * (y - v) > (r + s) * (r + s) ? "NO" : "YES");
}

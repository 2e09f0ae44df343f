#include <algorithm>
#include <cstdio>
using namespace std;

long long x[4], y[4];

long long cross(int a, int b, int c) {
  return (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a]);
}

int main() {
  for (int i = 0; i < 4; i++) scanf("%lld %lld", &x[i], &y[i]);
  // No segment is vertical, so x alone tells whether collinear ones overlap.
  bool overlap = max(min(x[0], x[1]), min(x[2], x[3])) <= min(max(x[0], x[1]), max(x[2], x[3]));
  bool straddle = cross(0, 1, 2) * cross(0, 1, 3) <= 0 && cross(2, 3, 0) * cross(2, 3, 1) <= 0;
  puts(overlap && straddle ? "YES" : "NO");
}

// Forgets that two segments on one line may lie apart.
#include <cstdio>
using namespace std;

struct Point {
  long long x, y;
};

int side(Point a, Point b, Point c) {
  long long cross = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  return (cross > 0) - (cross < 0);
}

int main() {
  Point p[4];
  for (Point& q : p) scanf("%lld %lld", &q.x, &q.y);
  auto [a, b, c, d] = p;
  bool meet = side(a, b, c) * side(a, b, d) <= 0 && side(c, d, a) * side(c, d, b) <= 0;
  puts(meet ? "YES" : "NO");
}

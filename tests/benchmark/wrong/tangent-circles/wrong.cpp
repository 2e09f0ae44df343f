// Compares strictly, and so misses discs that only touch.
#include <cstdio>
using namespace std;

struct Disc {
  long long x, y, r;
};

long long square(long long v) {
  return v * v;
}

int main() {
  Disc a, b;
  scanf("%lld %lld %lld %lld %lld %lld", &a.x, &a.y, &a.r, &b.x, &b.y, &b.r);
  puts(square(a.x - b.x) + square(a.y - b.y) < square(a.r + b.r) ? "YES" : "NO");
}

#include <cstdio>
using namespace std;

int main() {
  long long a, b, c, d;
  scanf("%lld %lld %lld %lld", &a, &b, &c, &d);
  puts(a * d > c * b ? "FIRST" : a * d < c * b ? "SECOND" : "EQUAL");
}

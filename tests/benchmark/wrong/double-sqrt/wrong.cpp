// Solves the quadratic equation in doubles, which round up just below a square.
#include <cmath>
#include <cstdio>
using namespace std;

int main() {
  long long n;
  scanf("%lld", &n);
  long long rows = (sqrt(8.0 * n + 1) - 1) / 2;
  printf("%lld\n", rows);
}

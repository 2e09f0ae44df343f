#include <cstdio>
using namespace std;

int main() {
  long long votes, in_favour;
  scanf("%lld %lld", &votes, &in_favour);
  printf("%lld\n", (200 * in_favour + votes) / (2 * votes));
}

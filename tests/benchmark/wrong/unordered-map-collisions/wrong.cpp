// Uses unordered_map with its default hash, which keys in one bucket make quadratic.
#include <cstdio>
#include <unordered_map>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  unordered_map<long long, int> seen;
  long long pairs = 0;
  while (n--) {
    long long x;
    scanf("%lld", &x);
    pairs += seen[x]++;
  }
  printf("%lld\n", pairs);
}

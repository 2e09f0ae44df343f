#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
  int n, k;
  scanf("%d %d", &n, &k);
  vector<int> divisors;
  for (int d = 1; d * d <= n; d++) {
    if (n % d != 0) continue;
    divisors.push_back(d);
    if (d * d < n) divisors.push_back(n / d);
  }
  sort(divisors.begin(), divisors.end());
  printf("%d\n", k <= (int)divisors.size() ? divisors[k - 1] : -1);
}

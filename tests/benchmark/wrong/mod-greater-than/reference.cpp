#include <cstdio>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  long long sum = 0;
  while (n--) {
    int x;
    scanf("%d", &x);
    sum += x;
  }
  printf("%lld\n", sum % 1000000007);
}

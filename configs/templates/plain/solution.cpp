#include <cstdio>

int main() {
  int n = 0;
  std::scanf("%d", &n);
  long long sum = 0;
  for (int i = 0; i < n; ++i) {
    int value = 0;
    std::scanf("%d", &value);
    sum += value;
  }
  std::printf("%lld\n", sum);
}

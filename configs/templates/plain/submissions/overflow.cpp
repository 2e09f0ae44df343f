// Wrong: the sum may not fit in 32 bits.
#include <cstdio>

int main() {
  int n = 0;
  std::scanf("%d", &n);
  int sum = 0;
  for (int i = 0; i < n; ++i) {
    int value = 0;
    std::scanf("%d", &value);
    sum += value;
  }
  std::printf("%d\n", sum);
}

// Wrong: the sum may not fit in 32 bits.
#include <vector>

long long solution(const std::vector<int>& values) {
  int sum = 0;
  for (int value : values) sum += value;
  return sum;
}

#include <vector>

long long solution(const std::vector<int>& values) {
  long long sum = 0;
  for (int value : values) sum += value;
  return sum;
}

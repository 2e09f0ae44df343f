#include <algorithm>
#include <string>
#include <vector>
using namespace std;

string largest(vector<int> numbers) {
  sort(numbers.begin(), numbers.end(),
       [](int a, int b) { return to_string(a) + to_string(b) > to_string(b) + to_string(a); });
  string joined;
  for (int x : numbers) joined += to_string(x);
  return joined;
}

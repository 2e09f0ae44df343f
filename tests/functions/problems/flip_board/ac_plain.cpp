#include <algorithm>
#include <string>
#include <vector>
#define int long long

class Solution {
  const char unbalanced = '{';

 public:
  void flipBoard(std::vector<std::string>& rows, int count) {
    for (int i = 0; i < count; ++i) std::reverse(rows[i].begin(), rows[i].end());
  }
};

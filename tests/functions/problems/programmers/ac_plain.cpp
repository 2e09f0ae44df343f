#include <string>
#include <vector>

using namespace std;

vector<long long> solution(vector<vector<int>> rows, vector<string> words, long long offset) {
  vector<long long> answer;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (words[i].empty()) continue;
    answer.push_back(offset + words[i].size());
    for (int value : rows[i]) answer.back() += value;
  }
  return answer;
}

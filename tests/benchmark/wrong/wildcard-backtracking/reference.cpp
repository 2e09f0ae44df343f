#include <string>
#include <vector>
using namespace std;

bool matches(string text, string pattern) {
  vector<char> can(text.size() + 1);
  can[0] = true;
  for (char c : pattern) {
    vector<char> next(can.size());
    next[0] = c == '*' && can[0];
    for (size_t i = 1; i < can.size(); i++)
      next[i] = c == '*' ? next[i - 1] || can[i] : can[i - 1] && (c == '?' || c == text[i - 1]);
    can = next;
  }
  return can.back();
}

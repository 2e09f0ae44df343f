#include <set>
#include <string>
#include <vector>
using namespace std;

int repeats(vector<string> words) {
  set<string> different(words.begin(), words.end());
  return words.size() - different.size();
}

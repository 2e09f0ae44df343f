#include <map>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

class Echo {
  int sum;
  const string& label;

 public:
  Echo(int start, const string& text) : sum(start), label(text) {}
  void add(int x) { sum += x; }
  void add(int x, int times) { sum += x * times; }
  int total() const { return sum; }
  string getLabel() { return label; }
  vector<long> echoLongs(vector<long> a) { return a; }
  vector<vector<double>> echoDoubles(vector<vector<double>>& a) { return a; }
  bool echoBool(bool a) { return a; }
  char echoChar(char a) { return a; }
  vector<vector<char>> echoChars(const vector<vector<char>>& a) { return a; }
  vector<string> echoStrings(vector<string>& a) { return a; }
  ListNode* echoList(ListNode* a) { return copy(a); }
  vector<ListNode*> echoLists(vector<ListNode*>& a) { return a; }
  TreeNode* echoTree(TreeNode* a) {
    return a ? new TreeNode(a->val, echoTree(a->left), echoTree(a->right)) : nullptr;
  }
  unordered_map<string, int> echoMap(unordered_map<string, int>& a) { return a; }
  map<int, vector<string>> echoNested(map<int, vector<string>>& a) { return a; }

 private:
  ListNode* copy(ListNode* a) { return a ? new ListNode(a->val, copy(a->next)) : nullptr; }
};

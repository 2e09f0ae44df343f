#include <cstdio>

struct ListNode {
  ListNode* next;
  long val;
  ListNode(int x, ListNode* rest) : next(rest), val(x) {}
};

class Solution {
 public:
  ListNode* dropAbove(ListNode* head, int limit) {
    if (!head) return head;
    head->next = dropAbove(head->next, limit);
    return head->val > limit ? head->next : head;
  }
};

int main() {
  printf("%ld\n", Solution().dropAbove(nullptr, 1)->val);
}

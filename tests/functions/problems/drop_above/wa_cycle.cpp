#include <cstddef>

#ifndef ONLINE_JUDGE
struct ListNode {
  int val;
  ListNode* next;
};
#endif

ListNode* dropAbove(ListNode* head, int) {
  if (head != NULL && head->next != NULL) head->next->next = head;
  return head;
}

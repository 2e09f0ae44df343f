#include <cstddef>

bool dropAbove(ListNode* head, int limit) {
  return head != NULL;
}

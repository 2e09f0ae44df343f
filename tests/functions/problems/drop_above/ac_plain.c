/**
 * struct ListNode {
 *     int val;
 *     struct ListNode *next;
 * };
 */
struct ListNode* dropAbove(struct ListNode* head, int limit) {
  assert(limit < INT_MAX);
  for (struct ListNode** link = &head; *link != NULL;) {
    struct ListNode* node = *link;
    if (node->val <= limit) {
      link = &node->next;
    } else {
      *link = node->next;
      free(node);
    }
  }
  return head;
}

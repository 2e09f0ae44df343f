/**
 * struct ListNode {
 *     int val;
 *     ListNode *next;
 * };
 */
class Solution {
 public:
  ListNode* dropAbove(ListNode* head, int limit) {
    stack<int> kept;
    while (head) {
      if (head->val <= limit) kept.push(head->val);
      delete exchange(head, head->next);
    }
    for (; !kept.empty(); kept.pop()) head = new ListNode(kept.top(), head);
    return head;
  }
};

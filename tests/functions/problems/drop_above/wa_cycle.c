struct ListNode* dropAbove(struct ListNode* head, int limit) {
  if (head != NULL && head->next != NULL) head->next->next = head;
  return head;
}

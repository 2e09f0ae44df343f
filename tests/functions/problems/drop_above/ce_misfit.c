struct ListNode* dropAbove(int* head, int limit) { return NULL; }

#include <stdio.h>

typedef enum { false, true } bool;
typedef struct ListNode {
  struct ListNode* next;
  long val;
} Node;

int time;  // time.h has a function of this name

Node* dropAbove(Node* head,
                const long limit) {
  if (!head) return head;
  head->next = dropAbove(head->next, limit);
  const bool is_above = head->val > limit;
  return is_above ? head->next : head;
}

int main(void) { printf("%ld\n", dropAbove(NULL, time)->val); }

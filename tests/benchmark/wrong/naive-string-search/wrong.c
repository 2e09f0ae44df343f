// Compares the pattern afresh at each place, which long partial matches make quadratic.
#include <stdio.h>
#include <string.h>

char s[300001], p[300001];
int main(void) {
  scanf("%s %s", s, p);
  int n = strlen(s), m = strlen(p);
  for (int i = 0; i + m <= n; i++) {
    int j = 0;
    while (j < m && s[i + j] == p[j]) j++;
    if (j == m) {
      printf("%d\n", i);
      return 0;
    }
  }
  puts("-1");
}

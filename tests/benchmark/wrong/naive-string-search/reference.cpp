#include <cstdio>
#include <cstring>
using namespace std;

char s[300001], p[300001];
int border[300001];
int main() {
  scanf("%s %s", s, p);
  int m = strlen(p), i = 0, k = border[0] = -1;
  for (int j = 0; j < m; j++) {
    while (k >= 0 && p[k] != p[j]) k = border[k];
    border[j + 1] = ++k;
  }
  for (k = 0; s[i] && k < m; i++, k++)
    while (k >= 0 && p[k] != s[i]) k = border[k];
  printf("%d\n", k == m ? i - m : -1);
}

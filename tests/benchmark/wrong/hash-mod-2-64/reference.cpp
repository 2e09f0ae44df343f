#include <cstdio>
#include <cstring>
using namespace std;

char s[100001], t[100001];
int main() {
  scanf("%*d %s %s", s, t);
  puts(strcmp(s, t) == 0 ? "YES" : "NO");
}

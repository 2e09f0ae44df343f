// Trusts a polynomial hash modulo 2^64.
#include <cstdio>
using namespace std;

char s[100001], t[100001];

unsigned long long hash_of(const char* p) {
  unsigned long long h = 0;
  for (; *p; p++) h = h * 131 + *p;
  return h;
}

int main() {
  scanf("%*d %s %s", s, t);
  puts(hash_of(s) == hash_of(t) ? "YES" : "NO");
}

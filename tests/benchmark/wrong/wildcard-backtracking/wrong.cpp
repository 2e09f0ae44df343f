// Backtracks at each star without remembering failures, which is exponential.
#include <string>
using namespace std;

bool match(const char* s, const char* p) {
  if (!*p) return !*s;
  if (*p != '*') return *s && (*p == '?' || *p == *s) && match(s + 1, p + 1);
  while (p[1] == '*') p++;
  return match(s, p + 1) || (*s && match(s + 1, p));
}

bool matches(string text, string pattern) {
  return match(text.c_str(), pattern.c_str());
}

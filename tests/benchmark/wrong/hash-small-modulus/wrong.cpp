// Tells words apart by one hash with a fixed base, modulo 1e9+7.
#include <cstdio>
#include <set>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  set<long long> seen;
  while (n--) {
    char word[21];
    scanf("%s", word);
    long long h = 0;
    for (int i = 0; word[i]; i++) h = (h * 31 + word[i] - 'a' + 1) % 1000000007;
    seen.insert(h);
  }
  printf("%zu\n", seen.size());
}

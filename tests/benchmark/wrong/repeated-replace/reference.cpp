#include <cstdio>
#include <cstring>
using namespace std;

char kept[300001];
int main() {
  int size = 0;
  for (int c; (c = getchar()) >= 'a';) {
    kept[size++] = c;
    if (size >= 3 && memcmp(kept + size - 3, "abc", 3) == 0) size -= 3;
  }
  printf("%d\n", size);
}

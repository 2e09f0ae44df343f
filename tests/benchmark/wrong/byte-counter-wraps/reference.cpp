#include <cstdio>
using namespace std;

bool present[10002];
int main() {
  int n, least = 0;
  scanf("%d", &n);
  while (n--) {
    int x;
    scanf("%d", &x);
    present[x] = true;
  }
  while (present[least]) least++;
  printf("%d\n", least);
}

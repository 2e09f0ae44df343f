#include <cstdio>
#include <set>
using namespace std;

int main() {
  int n;
  scanf("%d", &n);
  set<pair<int, int>> points;
  while (n--) {
    int x, y;
    scanf("%d %d", &x, &y);
    points.insert({x, y});
  }
  printf("%zu\n", points.size());
}

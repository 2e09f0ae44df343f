#include <cstdio>
#include <cstring>
using namespace std;

char g[54 * 52];
int d[54 * 52], q[54 * 52];
int main() {
  int n, tail = 0, answer = -1;
  scanf("%d %*d", &n);
  for (int i = 1; i <= n; i++) scanf("%s", g + i * 52 + 1);
  q[tail++] = (char*)memchr(g, 'S', sizeof g) - g;
  const int steps[] = {1, -1, 52, -52};
  for (int head = 0; head < tail; head++)
    for (int step : steps) {
      int v = q[head] + step;
      if (g[v] != '.' && g[v] != 'T') continue;
      d[v] = d[q[head]] + 1;
      if (g[v] == 'T') answer = d[v];
      g[v] = '#';
      q[tail++] = v;
    }
  printf("%d\n", answer);
}

// Quicksort with the middle element as its pivot, which some orders make quadratic.
#include <stdio.h>

int a[300000];

void quicksort(int l, int r) {
  int i = l, j = r, pivot = a[(l + r) / 2];
  while (i <= j) {
    while (a[i] < pivot) i++;
    while (a[j] > pivot) j--;
    if (i <= j) {
      int t = a[i];
      a[i++] = a[j];
      a[j--] = t;
    }
  }
  if (l < j) quicksort(l, j);
  if (i < r) quicksort(i, r);
}

int main(void) {
  int n, sum = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  quicksort(0, n - 1);
  for (int i = 1; i < n; i += 2) sum += a[i] - a[i - 1];
  printf("%d\n", sum);
}

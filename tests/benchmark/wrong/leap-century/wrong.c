// Forgets that every fourth century year is a leap year.
#include <stdio.h>

int main(void) {
  int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  int year, month, day;
  scanf("%d %d %d", &year, &month, &day);
  if (year % 4 == 0 && year % 100 != 0) days[1]++;
  for (int i = 0; i < month - 1; i++) day += days[i];
  printf("%d\n", day);
}

#include <iostream>
#include <string>

int main() {
  long low = 1, high = 0;
  std::cin >> high;
  for (std::string reply; reply != "correct" && std::cin;) {
    const long guess = (low + high) / 2;
    std::cout << guess << std::endl;
    std::cin >> reply;
    if (reply == "higher") low = guess + 1;
    if (reply == "lower") high = guess - 1;
  }
}

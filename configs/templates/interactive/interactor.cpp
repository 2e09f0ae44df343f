// Called with INPUT ANSWER FEEDBACK/. It reads what the submission writes, and the other way round.
#include <fstream>
#include <iostream>

constexpr int kAccepted = 42;
constexpr int kRejected = 43;

int main(int, char** arguments) {
  long n = 0, secret = 0;
  std::ifstream(arguments[1]) >> n >> secret;
  std::cout << n << std::endl;
  for (int guesses = 0; guesses < 20; ++guesses) {
    long guess = 0;
    if (!(std::cin >> guess) || guess < 1 || guess > n) {
      std::cerr << "expected a guess from 1 to " << n;
      return kRejected;
    }
    std::cout << (guess < secret ? "higher" : guess > secret ? "lower" : "correct") << std::endl;
    if (guess == secret) return kAccepted;
  }
  std::cerr << "20 guesses were wrong";
  return kRejected;
}

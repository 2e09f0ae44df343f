// Sends 5,000 submissions through three workers while they, the server and NATS are killed and
// started again, and counts what went wrong. An argument gives another number.

#include <chrono>

#include <fmt/core.h>

#include "support/cluster.hpp"

int main(int count, char** words) {
  using judge::test::Storm;
  try {
    const Storm storm{.submissions = count > 1 ? std::stoul(words[1]) : 5000, .rounds = 6};
    const auto start = std::chrono::steady_clock::now();
    const Storm::Outcome outcome = storm.run();
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    fmt::print(
        "{} submissions in {:.0f} s, with {} kills, of which {} with work left\n"
        "  stored {}, results {}, begun again {}\n"
        "  lost {}, changed after they were seen {}, wrong {}\n",
        storm.submissions, time.count(), outcome.kills, outcome.kills_with_work_left,
        outcome.stored, outcome.results, outcome.begun_again, outcome.lost, outcome.changed,
        outcome.wrong.size());
    for (const std::string& wrong : outcome.wrong) fmt::print("  {}\n", wrong);
    const bool is_sound = outcome.stored == storm.submissions &&
                          outcome.results == outcome.stored &&
                          outcome.lost + outcome.changed + outcome.wrong.size() == 0;
    return is_sound ? 0 : 1;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}

// How many of the wrong solutions in wrong/ a search breaks, with guidance and without. Each search
// has one core, and its problem only one test. With the argument "check" this shows instead that
// each solution passes its 100 random tests, and fails on the input that proof.py prints.

#include <algorithm>
#include <array>
#include <atomic>
#include <thread>

#include <fmt/core.h>

#include "base/text.hpp"
#include "execute/worker_pool.hpp"
#include "support/command_line.hpp"

namespace judge::test {
namespace {

constexpr std::array kSeconds{10, 60};

/// Copies a problem with other tests, and returns the path of its wrong solution.
std::string copy_problem(const fs::path& folder, const std::string& tests, const CommandLine& cli) {
  std::string wrong;
  for (const auto& entry : fs::directory_iterator(folder)) {
    std::string text = read_whole(open_file(entry.path()));
    if (entry.path().filename() == "judge.yaml")
      text.replace(text.rfind("tests:"), text.size(), tests);
    const fs::path copy = cli.files.write("problem" / entry.path().filename(), text);
    if (copy.stem() == "wrong") wrong = copy;
  }
  return wrong;
}

std::string verdict_on(const fs::path& folder, const std::string& tests) {
  const CommandLine cli;
  const std::string wrong = copy_problem(folder, tests, cli);
  return cli.run({"grade", "problem", wrong, "--json", "-j1"}).at("/submissions/0/verdict");
}

/// Returns the result in words, and counts it under each time that it was within.
std::string search(const fs::path& folder, bool is_guided,
                   std::array<std::atomic<int>, 2>& broken) {
  const CommandLine cli;
  const std::string wrong = copy_problem(folder, "tests: [{random: {}}]", cli);
  Words command{"stress", "problem", wrong,
                "--json", "-j1",     "--seed",
                "1",      "--for",   fmt::format("{}s", kSeconds.back())};
  if (!is_guided) command.emplace_back("--no-guidance");
  const Finished result = cli.run(command);
  if (result.exit_code == 0) return "not broken";
  if (result.exit_code != 1 || result.at("/failure/culprit") != "submission")
    return "a fault: " + result.err;
  const double seconds = std::stod(result.at("/found/wall_ms")) / 1000;
  for (std::size_t i = 0; i < kSeconds.size(); ++i)
    broken.at(i) += seconds <= kSeconds.at(i) ? 1 : 0;
  return fmt::format("{:<3} {:5.1f} s  {}", result.at("/failure/verdict"), seconds,
                     result.at("/found/strategy"));
}

void run_benchmark(bool only_checks) {
  std::vector<fs::path> folders(fs::directory_iterator(source_folder() / "tests/benchmark/wrong"),
                                {});
  std::ranges::sort(folders);
  std::array<std::array<std::atomic<int>, 2>, 2> broken{};
  fmt::print("{:<28}{:<26}{}\n", "", only_checks ? "100 random tests" : "with guidance",
             only_checks ? "the proof" : "without");
  execute::WorkerPool(std::thread::hardware_concurrency())
      .for_each(folders.size(), [&](std::size_t index) {
        const fs::path& folder = folders[index];
        const std::string first = only_checks
                                      ? verdict_on(folder, "tests: [{random: {}, count: 100}]")
                                      : search(folder, true, broken[0]);
        const std::string second =
            only_checks ? verdict_on(folder, "generators: {proof: proof.py}\ntests: [{run: proof}]")
                        : search(folder, false, broken[1]);
        fmt::print("{:<28}{:<26}{}\n", folder.filename().string(), first, second);
        std::fflush(stdout);
      });
  for (std::size_t i = 0; i < kSeconds.size() && !only_checks; ++i) {
    fmt::print("{:<28}{:<26}{}\n",
               fmt::format("of {}, within {} s", folders.size(), kSeconds.at(i)),
               std::to_string(broken[0].at(i)), broken[1].at(i).load());
  }
}

}  // namespace
}  // namespace judge::test

int main(int count, char** arguments) {
  try {
    judge::test::run_benchmark(count > 1 && std::string_view(arguments[1]) == "check");
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}

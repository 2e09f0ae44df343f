// Times the validation of large inputs of several shapes against `wc -w` on the same files, in
// alternating rounds, and then the drawing of small inputs.

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>

#include <fmt/core.h>

#include "base/file_writer.hpp"
#include "base/files.hpp"
#include "base/yaml.hpp"
#include "input/input.hpp"

namespace judge::test {
namespace {

constexpr int kRounds = 5;
constexpr unsigned kSmallDraws = 20'000;

struct Shape {
  const char* name;
  const char* yaml;
  const char* argument_type = nullptr;  // of `a`, in a function problem
};

constexpr std::array kShapes{
    Shape{"array", "[{n: 1..3e6}, {a: {int: -1e9..1e9, count: n}}]"},
    Shape{"reals", "[{n: 1..2e6}, {a: {real: -1e3..1e3, count: n}}]"},
    Shape{"permutation", "[{n: 1..3e6}, {permutation: n}]"},
    Shape{"distinct", "[{n: 1..1e6}, {a: {int: 1..1e18, count: n, distinct: true}}]"},
    Shape{"0/1 matrix", "[{n: 1..3000}, {matrix: [n, n], int: 0..1}]"},
    Shape{"grid", "[{n: 1..5000}, {grid: [n, n], of: '.#'}]"},
    Shape{"queries",
          "[{n: 1..1e6, q: 1..1e6}, {repeat: q, lines: [{op: {choice: "
          "{add: {p: 1..n, x: 1..1e9}, sum: {l: 1..n, r: l..n}}}}]}]"},
    Shape{"tree", "[{n: 1..1e6}, {tree: n}]"},
    Shape{"graph",
          "[{n: 1..2e5, m: 1..1e6}, {graph: n, edges: m, connected: true, weights: 1..1e9}]"},
    Shape{"JSON array", "[{n: 1..3e6}, {a: {int: -1e9..1e9, count: n}}]", "int[]"},
};

Description describe(const Shape& shape) {
  std::optional<Signature> function;
  if (shape.argument_type != nullptr)
    function = Signature{"f", {{"a", *parse_value_type(shape.argument_type)}}};
  return input::read_description(parse_yaml(shape.yaml, shape.name),
                                 function ? &*function : nullptr);
}

void count_words(const fs::path& file) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, file.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0);
  std::string program = "wc";
  std::string option = "-w";
  const std::array<char*, 3> words{program.data(), option.data(), nullptr};
  pid_t child = 0;
  int status = posix_spawnp(&child, program.c_str(), &actions, nullptr, words.data(), environ);
  if (status == 0) waitpid(child, &status, 0);
  posix_spawn_file_actions_destroy(&actions);
  if (status != 0) throw JudgeError("wc failed");
}

template <typename Action>
double milliseconds_of(const Action& action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

void measure(const Shape& shape, const fs::path& file) {
  const Description description = describe(shape);
  replace_file(file, input::draw_input(description, {}));
  double ours = 1e9;
  double theirs = 1e9;
  for (int round = 0; round < kRounds; ++round) {
    theirs = std::min(theirs, milliseconds_of([&] { count_words(file); }));
    input::Coverage seen;
    const auto validate = [&] {
      if (input::find_input_fault(description, open_file(file), &seen))
        throw JudgeError("invalid input");
    };
    ours = std::min(ours, milliseconds_of(validate));
  }
  const double drawing = milliseconds_of([&] {
    for (unsigned index = 0; index < kSmallDraws; ++index) {
      (void)input::draw_input(description, {.index = index, .size_budget = 8});
    }
  });
  fmt::print("{:<12} {:>6.1f} {:>12.1f} {:>9.1f} {:>6.2f} {:>14.1f}\n", shape.name,
             static_cast<double>(fs::file_size(file)) / 1e6, ours, theirs, ours / theirs,
             1000 * drawing / kSmallDraws);
}

}  // namespace
}  // namespace judge::test

int main() {
  try {
    const judge::TemporaryFolder folder(std::filesystem::temp_directory_path());
    fmt::print("{:<12} {:>6} {:>12} {:>9} {:>6} {:>14}\n", "shape", "MB", "validate ms", "wc -w ms",
               "ratio", "small draw us");
    for (const auto& shape : judge::test::kShapes)
      judge::test::measure(shape, folder.path() / "input");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}

#pragma once

#include <string>

#include "base/text.hpp"
#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {

/// A C program with no headers, which compiles fast. BUG is 1 in the wrong one, and else 0.
inline std::string c_program(const std::string& body, bool has_bug = false) {
  return std::string("#define BUG ") + (has_bug ? "1" : "0") + R"(
int scanf(const char*, ...), printf(const char*, ...), fflush(void*), getchar(void);
typedef long long L;
static L rd(void) { L x = 0; scanf("%lld", &x); return x; }
static int say(L x) { printf("%lld\n", x); return fflush(0); }
#define FOR(i, n) for (int i = 0; i < (n); i++)
int main(int argc, char** argv) {
)" + body +
         "\nreturn 0; }\n";
}

class Stress : public testing::Test {
 protected:
  /// A problem whose reference is the program without its bug, and wrong.c beside it.
  void plant(const std::string& yaml, const std::string& body) const {
    cli.files.write("problem/judge.yaml", "reference: right.c\n" + yaml);
    cli.files.write("problem/right.c", c_program(body));
    cli.files.write("wrong.c", c_program(body, true));
  }

  /// Bounded by cases and not by time, so that the machine's speed changes nothing.
  Finished stress(const std::string& submission, Words options = {}) const {
    options.insert(options.begin(),
                   {"stress", "problem", submission, "--json", "--seed", "1", "--cases", "300"});
    return cli.run(options);
  }

  CommandLine cli;
};

/// The greatest of an array, which the wrong program takes to be at least 0.
inline constexpr auto kGreatest =
    "L n = rd(), best = BUG ? 0 : -1e18; FOR(i, n) { L x = rd(); if (x > best) best = x; } "
    "say(best);";
inline const std::string kArray = "input: [{n: 1..1000}, {a: {int: -1e9..1e9, count: n}}]\n";
inline const std::string kOneTest = "tests: [{input: \"2\\n3 4\"}]\n";

}  // namespace judge::test

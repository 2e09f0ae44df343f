#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/run_result.hpp"
#include "base/units.hpp"
#include "model/signature.hpp"
#include "model/verdict.hpp"

namespace judge {

/// The limits on a submission, as a problem states them.
struct Limits {
  Duration time = std::chrono::seconds(2);
  Bytes memory = 256 * kMiB;
  Bytes output = 64 * kMiB;
  Bytes files = 64 * kMiB;
  unsigned threads = 64;
  std::optional<Duration> wall;  // else twice the time limit and a second
  std::optional<Bytes> stack;    // else the memory limit
};

/// What a language gets on top of a problem's limits.
struct Allowance {
  double time_factor = 1;
  Duration extra_time{};
  double memory_factor = 1;
  Bytes extra_memory = 0;
};

[[nodiscard]] RunLimits run_limits(const Limits& limits, const Allowance& allowance = {});

/// For the problem's own programs. Generous: whether the reference is fast enough is another
/// question than what the answers are.
[[nodiscard]] Limits setter_limits(const Limits& problem);

struct Comparer {
  enum class Kind { kTokens, kLines, kExact, kUnorderedLines };

  Kind kind = Kind::kTokens;
  bool ignore_case = false;
  std::optional<double> tolerance;  // absolute or relative, for tokens that are numbers
};

/// A program of the problem: a file or a folder.
struct ProgramSource {
  std::filesystem::path path;
  std::string language;  // empty to tell it from the extension
  std::string place;     // where the problem names it, for messages
};

enum class Protocol { kTestlib, kIcpc };

/// A checker or an interactor.
struct Arbiter {
  ProgramSource source;
  Protocol protocol = Protocol::kTestlib;
  std::vector<std::string> arguments;  // after the protocol's own
  std::optional<double> points;        // the score that means full credit
  std::optional<Duration> time;
};

struct InlineText {
  std::string text;
};

struct DataFile {
  std::filesystem::path path;
  bool binary = false;  // line ends and encoding are left alone
};

struct GeneratorCall {
  std::string generator;
  std::vector<std::string> arguments;
};

using DataSource = std::variant<InlineText, DataFile, GeneratorCall>;

struct Test {
  std::string name;  // GROUP/NAME
  DataSource input;
  std::optional<DataSource> answer;  // else the reference writes it
  std::string place;
};

enum class ScoreRule { kAll, kSum, kMin };

struct Group {
  std::string name;
  bool sample = false;
  double points = 0;
  ScoreRule rule = ScoreRule::kAll;
  std::vector<std::size_t> needs;  // indices of earlier groups
  std::vector<Test> tests;
};

struct DeclaredSubmission {
  std::filesystem::path path;
  Verdict verdict = Verdict::kAC;
  std::optional<double> score;
};

/// A problem, whatever format it came from.
struct Problem {
  std::string name;
  std::filesystem::path folder;
  Limits limits;
  Comparer comparer;
  std::optional<Arbiter> checker;  // in place of the comparer
  std::optional<Arbiter> interactor;
  unsigned passes = 1;                          // the most that a test may take
  std::string input_file;                       // empty for standard input
  std::string output_file;                      // empty for standard output
  std::vector<std::filesystem::path> included;  // added to each solution
  std::optional<Signature> function;
  std::optional<ProgramSource> reference;
  std::optional<ProgramSource> validator;
  std::map<std::string, ProgramSource> generators;
  std::vector<Group> groups;
  bool pass_fail = false;  // the groups' points say nothing: it is 100 or 0
  std::vector<DeclaredSubmission> submissions;

  /// Whether a solution's whole output follows from the input, so that the reference can write it.
  [[nodiscard]] bool has_plain_answers() const { return !interactor && passes == 1; }
};

/// Makes the problem pay 100 if every test passes, and else nothing.
void make_pass_fail(Problem& problem);

/// The folders that hold the problem's data and programs.
[[nodiscard]] std::vector<std::filesystem::path> folders_of(const Problem& problem);

}  // namespace judge

#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/yaml.hpp"
#include "model/checking.hpp"
#include "model/description.hpp"
#include "model/expectation.hpp"
#include "model/grading.hpp"
#include "model/limits.hpp"
#include "model/lock.hpp"
#include "model/signature.hpp"

namespace judge {

class Store;

struct InlineText {
  std::string text;
};

struct DataFile {
  std::filesystem::path path;
  bool binary = false;     // line ends and encoding are left alone
  bool ends_line = false;  // so does a lone CR, and the last one gets a newline
};

struct GeneratorCall {
  std::string generator;
  std::vector<std::string> arguments;
  std::optional<DataFile> input;  // for its standard input
  std::string output_file;        // that it writes the test to; else standard output
  bool answers_on_stderr = false;
  std::vector<std::string> unseeded;  // the arguments with {seed} left in, if they have one
  bool binary_answer = false;         // standard error is left as it is
  /// The arguments with a {seed} that only a search fills in, where the format has none.
  std::vector<std::string> for_search;
  std::map<std::string, std::filesystem::path> files;  // for its work folder, by relative path
  std::string stem;    // it may write STEM.in in place of standard output, and STEM.ans
  std::string called;  // what a compiled one finds in argv[0], if that matters
  std::string header;  // these two go around what it writes
  std::string footer;
  std::uint32_t seed = 0;  // that `arguments` have
  unsigned retries = 0;    // with the seeds after that one, if it fails
  bool solves = false;     // as a test's answer, it reads that test's input
};

struct RandomDraw {
  Description description;
  std::uint64_t seed = 0;
  unsigned index = 0;  // in its series, from 0
};

using DataSource = std::variant<InlineText, DataFile, GeneratorCall, RandomDraw>;

/// What a test may have besides an input and an answer.
struct TestSettings {
  static constexpr auto kEveryValidator = "";

  std::vector<std::string> arguments;                                   // for the solution
  std::vector<std::string> checker_arguments;                           // or for the interactor
  std::map<std::string, std::vector<std::string>> validator_arguments;  // by its name
  std::map<std::string, std::vector<std::string>> answer_validator_arguments;
  std::optional<Comparer> comparer;                    // else the problem's
  std::map<std::string, std::filesystem::path> files;  // for the work folder, by relative path

  bool operator==(const TestSettings&) const = default;
};

struct Test {
  std::string name;  // GROUP/NAME
  DataSource input;
  std::optional<DataSource> answer;  // else the reference writes it
  std::string place;
  double weight = 1;  // under ScoreRule::kSum
  TestSettings settings;
  std::optional<GeneratorCall> made_by;  // if its input is a file that the package says this wrote
};

/// Data that only puts the validators or the checker to the test.
struct ValidationSample {
  Test test;
  std::optional<DataSource> output;  // for the checker; else the input is for the validators
  bool is_valid = false;
  std::string group;        // that it is held to, if any
  Description description;  // the problem's, within that group's constraints
  bool is_answer = false;   // the test's answer is for the answer validators
};

enum class ScoreRule { kAll, kSum, kMin };

/// What a test that is accepted for less than full credit does to the groups that need it.
enum class PartialCredit {
  kFails,   // they are skipped
  kPasses,  // they are paid in full
  kCaps,    // none of their tests earns more credit than it did
};

struct Group {
  /// What the problem's Grading says of the group, in place of the rule.
  struct Graded {
    bool stops_at_rejection;
    double test_points;
    bool checker_may_score = false;
  };

  std::string name;
  bool sample = false;
  double points = 0;
  ScoreRule rule = ScoreRule::kAll;
  std::vector<std::size_t> needs;  // indices of earlier groups
  std::vector<Test> tests;
  double weight = 0;  // of all its tests
  std::optional<Graded> graded;
  Description description;  // the problem's, if it has one, within the constraints
  std::optional<Yaml> constraints;

  void add(Test test);
};

/// A program reads an input and writes an output.
struct BatchKind {
  std::string input_file;             // empty for standard input
  std::string output_file;            // empty for standard output
  bool allows_closing_input = false;  // a program may wait for Enter before it ends
};

/// A function is called with arguments, and returns a value.
struct FunctionKind {
  Signature signature;
};

/// A program talks with the interactor.
struct InteractiveKind {
  Checker interactor;
  /// The program's arguments, where it opens {in} and {out} in place of the standard streams.
  std::vector<std::string> pipes;
};

/// The outputs themselves are handed in, or else a program that writes them.
struct OutputOnlyKind {
  BatchKind program;
};

using Kind = std::variant<BatchKind, FunctionKind, InteractiveKind, OutputOnlyKind>;

/// How submissions are built, run, checked and scored.
struct Judging {
  Kind kind;
  Limits limits;
  Comparer comparer;
  std::optional<Checker> checker;  // in place of the comparer
  unsigned passes = 1;             // the most that a test may take

  std::vector<std::string> languages;  // that solutions may use; empty for all
  std::vector<Inclusion> included;
  std::vector<std::string> environment;  // NAME=VALUE, for every program
  std::string compiles_like;             // the format whose tools choose the language's standard

  std::vector<Group> groups;
  bool pass_fail = false;  // the groups' points say nothing: it is 100 or 0
  PartialCredit partial_credit = PartialCredit::kFails;
  std::optional<Grading> grading;
  std::optional<ProgramSource> grader;
  bool is_minimised = false;         // a lower score is better
  std::vector<std::string> defines;  // macros, for the compilers of solutions
  /// For a solution that states no language: from the one that its name gives, to the one to use.
  std::map<std::string, std::string> preferred_languages;
  /// What the included grader reads and writes may hold a password, which contestants must not see.
  bool has_secret_grader = false;

  // For the other kinds these are empty or null.
  [[nodiscard]] const BatchKind& named_files() const;
  [[nodiscard]] const Signature* function() const;
  /// A class has no one list of arguments, so its validators are ordinary programs.
  [[nodiscard]] bool has_validator_functions() const {
    return function() != nullptr && !function()->is_class();
  }
  [[nodiscard]] const Checker* interactor() const;
  [[nodiscard]] bool is_output_only() const { return std::holds_alternative<OutputOnlyKind>(kind); }

  /// The interactor, or else the checker: the one program that the ICPC's format has for both.
  [[nodiscard]] const Checker* output_validator() const;

  /// Whether a solution's whole output follows from the input.
  [[nodiscard]] bool has_plain_answers() const { return !interactor() && passes == 1; }

  /// Whether there is an answer that the reference could write.
  [[nodiscard]] bool has_written_answers() const {
    return passes == 1 && (!interactor() || checker);
  }
};

/// What the setter makes and checks the tests with. No verdict depends on it.
struct Authoring {
  std::optional<ProgramSource> reference;
  std::map<std::string, ProgramSource> generators;
  std::optional<GeneratorCall> given_generator;  // for a search, in place of the tests' commands
  Description description;
  std::optional<Yaml> description_source;
  std::vector<Validator> validators;
  std::vector<Validator> answer_validators;
  bool trusts_data = false;              // only validate and verify check it
  bool data_may_be_stale = false;        // its own tool wrote it, from commands that people edit
  std::optional<Lock> published_hashes;  // in the package's own hash.json
  std::vector<DeclaredSubmission> submissions;
  std::vector<ValidationSample> validation_samples;
  Timing timing;
};

/// Where a problem came from.
struct Origin {
  std::string format = "judge";
  std::filesystem::path path;  // as the user named it
  std::filesystem::path folder;
  std::filesystem::path file;                     // its judge.yaml, if it has one
  std::filesystem::path archive;                  // that the folder was unpacked from, if any
  std::shared_ptr<Store> unpacked;                // keeps such folders on disk
  std::shared_ptr<PackageFiles> files;            // admits each file that is read for it
  std::vector<std::filesystem::path> statements;  // and their pictures
};

/// Who made a problem, and on what terms others may use it. Each may be empty.
struct Credits {
  std::string author;
  std::string source;
  std::string license;
};

/// A problem, whatever format it came from.
struct Problem {
  std::string name;
  Judging judging;
  Authoring authoring;
  Origin origin;
  Credits credits;
  std::vector<std::string> warnings;
};

/// Makes the problem pay 100 if every test passes, and else nothing.
void make_pass_fail(Judging& judging);

/// The most that one test can earn.
[[nodiscard]] double points_of(const Judging& judging, const Group& group, const Test& test);

void for_each_program(Judging& judging, const std::function<void(ProgramSource&)>& visit);
void for_each_program(Problem& problem, const std::function<void(ProgramSource&)>& visit);

/// The folders that hold the problem's data and programs.
[[nodiscard]] std::vector<std::filesystem::path> folders_of(const Problem& problem);

}  // namespace judge

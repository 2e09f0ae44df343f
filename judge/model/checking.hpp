#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"
#include "model/program_source.hpp"

namespace judge {

struct Comparer {
  enum class Kind { kTokens, kLines, kExact, kUnorderedLines, kContains, kPattern };
  /// What matters of the space between tokens.
  enum class Spacing { kFree, kLineBreaks, kExact, kEveryLineBreak };

  Kind kind = Kind::kTokens;
  bool ignore_case = false;
  std::optional<double> tolerance;  // absolute or relative, for answers that are not integers
  std::optional<double> absolute;   // these two are for every number, and either will do
  std::optional<double> relative;
  Spacing spacing = Spacing::kFree;
  std::string pattern;  // of kPattern

  /// Whether an output may have prompts and labels around the answer.
  [[nodiscard]] bool allows_labels() const {
    return kind == Kind::kContains || kind == Kind::kPattern;
  }

  bool operator==(const Comparer&) const = default;
};

/// As judge.yaml spells the kinds and the spacings, in their order.
[[nodiscard]] const std::vector<std::string>& comparer_names();
[[nodiscard]] const std::vector<std::string>& spacing_names();

enum class Protocol {
  kTestlib,
  kIcpc,
  kExitCode,     // called as testlib's are; whatever is not 0 rejects
  kDmoj,         // called the same way; 0 accepts and 1 rejects
  kDmojTestlib,  // also 2, and points, which accept even if there are none
  kCms,          // prints the credit; as an interactor it is CMS's manager
};

/// As judge.yaml spells them, in their order.
[[nodiscard]] const std::vector<std::string>& protocol_names();

/// A checker or an interactor.
struct Checker {
  ProgramSource source;
  Protocol protocol = Protocol::kTestlib;
  /// After the protocol's own, or in their place if one is {input}, {output} or {answer}.
  std::vector<std::string> arguments;
  std::optional<double> points;        // the score that means full credit
  bool scores_in_test_points = false;  // full credit is what the test is worth
  std::optional<Duration> time;
  std::optional<Bytes> memory;
  bool gives_feedback = true;       // else only its faults have a message
  bool scores_failed_runs = false;  // the output of a crash or a timeout earns its points too

  [[nodiscard]] bool names_its_files() const;
};

struct Validator {
  ProgramSource source;
  std::string name;
  bool accepts_with_zero = true;  // besides 42
  bool is_optional = false;       // it runs only on the tests that have arguments under its name
};

}  // namespace judge

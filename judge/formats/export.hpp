#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "evaluate/prepare.hpp"
#include "formats/draft.hpp"
#include "formats/format.hpp"
#include "model/report.hpp"

namespace judge::formats {

/// What a problem goes by in a contest. On its own it has only an id.
struct ContestEntry {
  std::string id;
  std::string label;
  std::string colour;
};

/// What a package needs of typesetting. Where one of these gives nothing, it has warned.
struct Printer {
  struct Printed {
    std::string extension;  // .pdf, or else .html
    std::string content;
  };

  std::function<std::optional<Printed>()> statement;
  std::function<std::optional<fs::path>(const fs::path&)> as_png;
  /// The input and the output of each, as a statement shows them.
  std::function<std::vector<std::pair<std::string, std::string>>()> samples;
};

/// A problem with all its data made, on its way into a package that needs nothing else.
struct Export {
  const Problem& problem;
  const evaluate::PreparedProblem& prepared;
  evaluate::Context& context;
  const Draft& draft;
  std::vector<std::string> warnings;
  ContestEntry entry;
  Printer printer;

  struct Copy {
    fs::path path;      // in the draft
    std::string entry;  // the main file, if it is a folder
  };

  /// A format that cannot set the problem's macros has them in each solution's text.
  enum class Macros { kLeftAlone, kInText };

  /// Copies a program into `folder`, with everything that it includes: as one file if it is one.
  [[nodiscard]] Copy copy_program(const ProgramSource& source, const fs::path& folder,
                                  Macros macros = Macros::kLeftAlone) const;

  /// The text of a solution's or a grader's file, which itself defines the macros that it names.
  [[nodiscard]] std::string with_macros(const fs::path& name, const std::string& text) const;

  /// The validators that run on every test. It warns of the others, which only judge.yaml holds.
  [[nodiscard]] std::vector<Validator> common_validators();

  /// Writes NAME.in and NAME.ans.
  void copy_test(const evaluate::TestCase& data, const fs::path& name) const;

  /// Adds a warning, unless it has that one.
  void warn(const std::string& warning);

  /// For a format with no list of languages.
  void warn_of_languages();

  /// A program with all that it includes. Throws InputError.
  [[nodiscard]] Sources sources_of(const ProgramSource& source) const;

  /// Whether any of these texts is in a program's own code.
  [[nodiscard]] bool mentions(const ProgramSource& source,
                              const std::vector<std::string>& texts) const;

  /// False only if its code has none of the words by which its protocol gives points.
  [[nodiscard]] bool may_give_partial_credit(const Checker& checker) const;

  /// The declared submissions of `declaring`, each with its results unless it cannot run here.
  [[nodiscard]] std::vector<std::pair<const DeclaredSubmission*, std::optional<SubmissionReport>>>
  judge_submissions(const Problem& declaring) const;

  /// `fate` says what becomes of it, such as "is tagged main".
  void warn_if_misdeclared(const DeclaredSubmission& declared, const SubmissionReport& report,
                           const std::string& fate);
};

/// Whether the problem allows just the languages that it has graders for. A judge can be told to do
/// the same, as it must be for a function problem.
[[nodiscard]] bool allows_languages_of_graders(const Judging& judging);

/// Names what only judge.yaml can say of this problem; empty if there is nothing.
[[nodiscard]] std::string feature_of_ours_alone(const Judging& judging);

}  // namespace judge::formats

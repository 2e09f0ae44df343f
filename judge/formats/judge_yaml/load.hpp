#pragma once

#include <filesystem>

#include "base/yaml.hpp"
#include "model/problem.hpp"

namespace judge::formats {

struct Export;

/// Reads the problem's Origin::file.
void load_judge_yaml(Problem& problem);
void export_judge_yaml(Export& job, const std::string& version);

/// The text of a path or a pattern. Fails if it leads out of the package.
[[nodiscard]] const std::string& read_path(const Yaml& node, const Problem& problem);

/// `more_keys` are those that the caller reads from the same map.
[[nodiscard]] ProgramSource read_program(const Yaml& node, const Problem& problem,
                                         std::vector<std::string> more_keys = {});

[[nodiscard]] Comparer read_comparer(const Yaml& node);

/// Fails if there is none.
[[nodiscard]] std::vector<std::filesystem::path> files_matching(const Yaml& pattern,
                                                                const Problem& problem);

/// A list of words, or a text that is split as a shell would.
[[nodiscard]] std::vector<std::string> read_words(const Yaml& node);

/// Whether the value of `checker` is a program, and not a comparer.
[[nodiscard]] bool names_a_program(const Yaml& checker);

/// Reads how solutions are run and checked: a checker program, `interactor`, `passes`, `io` and
/// `include`. The function must be read already.
void read_kind(const Yaml& root, Problem& problem);

/// Reads `groups` or `tests` into a problem whose programs and function are already read.
void read_groups(const Yaml& root, Problem& problem);

/// For `constraints` and `random`.
[[nodiscard]] Description read_narrowed(const Description& description, const Yaml& constraints);

/// Reads `grading`, `grader` and `objective` into a problem that has its groups.
void read_grading(const Yaml& root, Problem& problem);

[[nodiscard]] std::vector<DeclaredSubmission> read_submissions(const Yaml& node,
                                                               const Problem& problem);

/// What a test can inherit from its group.
struct TestDefaults {
  bool binary = false;
  TestSettings settings;

  /// The keys that read() looks at, after `others`.
  [[nodiscard]] static std::vector<std::string> keys_and(std::vector<std::string> others);
  /// With the changes in a group's or test's map.
  [[nodiscard]] TestDefaults read(const Yaml& map, const Problem& problem) const;
};

/// Reads one group's list of tests. `count` is how many the problem has so far.
void read_tests(const Yaml& list, Group& group, const Problem& problem,
                const TestDefaults& defaults, std::size_t& count);

/// Reads `valid_inputs`, `invalid_outputs` and their like into a problem that has its groups.
void read_validation_samples(const Yaml& root, Problem& problem);

[[nodiscard]] InlineText read_typed_input(const Yaml& node, const Problem& problem);
[[nodiscard]] InlineText read_typed_answer(const Yaml& node, const Problem& problem);

/// The files of a pattern, but for answers. Fails if there is none.
[[nodiscard]] std::vector<std::filesystem::path> inputs_matching(const Yaml& pattern,
                                                                 const Problem& problem);

/// The name of a group or test, which becomes a relative path.
[[nodiscard]] std::string read_name(const Yaml& node);

[[nodiscard]] Signature read_function(const Yaml& node);
[[nodiscard]] Signature read_class(const Yaml& node);

/// A text as it is, and a list or a map as JSON.
[[nodiscard]] std::string read_function_input(const Yaml& node, const Signature& signature);
[[nodiscard]] std::string read_function_answer(const Yaml& node, const Signature& signature);

}  // namespace judge::formats

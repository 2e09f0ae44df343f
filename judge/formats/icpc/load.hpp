#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "formats/package.hpp"

namespace judge::formats {

// The parts of the loader of ICPC packages.

/// What problem.yaml says that the other parts depend on.
struct IcpcPackage {
  Problem& problem;
  bool is_legacy = true;
  bool is_scoring = false;
  bool checker_scores = false;
  std::vector<std::string> checker_flags;
  std::shared_ptr<const Surroundings> surroundings;
  std::vector<fs::path> strays;
  bool has_legacy_scoring = true;
  std::optional<Yaml> grading;         // of a legacy problem.yaml, which overrides testdata.yaml
  std::vector<std::string> languages;  // the format's codes; empty for all

  /// From 2025-09 on, a file whose name the format forbids counts as not there.
  [[nodiscard]] bool ignores(const fs::path& path) const {
    return !is_legacy && !has_plain_name(path);
  }
};

/// A folder of data/ that holds tests, directly or not.
struct IcpcFolder {
  std::string name;            // secret/small
  std::vector<Yaml> settings;  // from data/ down, and last its own if it has any
  std::optional<Yaml> own;
  std::vector<std::variant<Test, IcpcFolder>> items;  // tests have their whole names
};

void load_icpc(Problem& problem);

[[nodiscard]] IcpcFolder read_icpc_data(IcpcPackage& package);

/// The default output validator with these flags.
[[nodiscard]] Comparer icpc_comparer(const std::vector<std::string>& flags,
                                     const std::string& place);

/// Makes the problem's groups, and how they score.
void read_icpc_scoring(IcpcPackage& package, const IcpcFolder& data);

void read_icpc_submissions(IcpcPackage& package);

/// Has Python's solutions and generators run as BAPCtools would, if the package is one of its.
void read_bapctools_languages(Problem& problem);

/// A validator or a grader, which may have build and run scripts.
[[nodiscard]] ProgramSource icpc_program(const IcpcPackage& package, const fs::path& path);

/// The entries of a folder that could be programs. The others become strays.
[[nodiscard]] std::vector<fs::path> list_icpc_programs(IcpcPackage& package,
                                                       const fs::path& folder);

/// Our id for one of the format's language codes.
[[nodiscard]] std::string icpc_language(const IcpcPackage& package, const std::string& code);

}  // namespace judge::formats

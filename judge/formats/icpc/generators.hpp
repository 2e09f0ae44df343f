#pragma once

// BAPCtools' generators/generators.yaml, which says how data/ is made.

#include <map>
#include <optional>
#include <string>

#include "formats/icpc/load.hpp"

namespace judge::formats {

/// How one test is made.
struct TestRule {
  Test test;                         // with no name and no settings
  std::optional<DataSource> output;  // its .out
  std::optional<Yaml> settings;      // its .yaml
  std::string unnumbered;            // without_test_number(), if a list numbers it
};

/// How one folder of data/ is made. Its parts are listed by their names there.
struct FolderRule {
  std::optional<Yaml> settings;
  std::optional<Yaml::Entry> list;  // its "data"
  std::map<std::string, TestRule> tests;
  std::map<std::string, FolderRule> folders;
};

/// "-small.in" for "07-small.in".
[[nodiscard]] std::string without_test_number(const std::string& file_name);

[[nodiscard]] fs::path generators_file(const Problem& problem);

/// Gives the problem its generators, and the reference that the file names. Empty if there is no
/// such file.
[[nodiscard]] FolderRule read_generators(IcpcPackage& package);

}  // namespace judge::formats

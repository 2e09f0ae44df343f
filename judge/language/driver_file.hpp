#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/yaml.hpp"
#include "language/language.hpp"

// A driver is the file drivers/judge_ID.*, whose settings are YAML in the comment that it starts
// with. docs/drivers.md explains each key.

namespace judge::language {

/// One way to write each type, by its name or else by its kind.
struct TypeTable {
  std::string name;
  Variables entries;
};

/// The driver as an ICPC package's included files, which are the same for every submission.
struct IncludedDriver {
  Variables files;                // by their names there, the driver's files
  Variables texts;                // likewise, the templates of small ones
  Variables finds;                // over the driver's own
  std::vector<SourceEdit> edits;  // what a contestant must write there, and here need not
};

struct Driver {
  std::string place;  // for errors
  std::vector<std::string> files;
  std::string entry;
  std::string type_format = "{type}";
  std::string prelude;
  Pattern prelude_unless;
  bool includes_source = false;
  bool beside_source = false;
  bool checks_signature = false;  // when it is asked for no calls
  std::vector<TypeTable> types;   // the first fills the gaps of the others
  std::vector<std::string> reserved;
  Variables finds;
  Variables versions;
  std::vector<SourceEdit> edits;
  std::string misfit = "judge_";
  std::string signature;
  std::string stub;
  std::string hint;
  std::optional<IncludedDriver> icpc;
};

[[nodiscard]] std::vector<SourceEdit> read_edits(const Yaml& list);

/// Reads these keys over the values that are there.
void read_driver_keys(const Yaml& node, Driver& driver);

/// The language's own, or else that of the language that it is like, under what languages.yaml
/// says of it. Throws InputError.
[[nodiscard]] std::optional<Driver> find_driver(const Language& language,
                                                const Languages& languages);

/// One of its `files`, without the settings.
[[nodiscard]] std::string read_driver_code(const std::string& file, const Languages& languages);

}  // namespace judge::language

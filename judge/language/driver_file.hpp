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

using Variables = std::map<std::string, std::string>;

/// A change to a submission. Its patterns and its replacement are templates.
struct DriverEdit {
  std::string match;
  std::string replace;
  std::string only_if;
  std::string unless;
  bool everywhere = false;                    // and not only in the main file
  std::vector<Variables> items{Variables()};  // it is made once for each
};

/// One way to write each type, by its name or else by its kind.
struct TypeTable {
  std::string name;
  Variables entries;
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
  std::vector<DriverEdit> edits;
  std::string misfit = "judge_";
  std::string signature;
  std::string stub;
  std::string hint;
};

/// Reads these keys over the values that are there.
void read_driver_keys(const Yaml& node, Driver& driver);

/// The language's own, or else that of the language that it is like, under what languages.yaml
/// says of it. Throws InputError.
[[nodiscard]] std::optional<Driver> find_driver(const Language& language,
                                                const Languages& languages);

/// One of its `files`, without the settings.
[[nodiscard]] std::string read_driver_code(const std::string& file, const Languages& languages);

}  // namespace judge::language

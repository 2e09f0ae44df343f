#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace judge {

class PackageFiles;

enum class Author {
  kContestant,  // may use only its own folder, or headers beside its one file
  kSetter,      // may include any file that its package may read
};

/// What a package's own tools would give its programs before building them.
struct Surroundings {
  std::vector<std::filesystem::path> header_folders;        // searched for includes
  std::map<std::filesystem::path, std::string> made_files;  // by real path, as if on disk
  std::map<std::string, std::string> constants;             // "{{name}}" to its text
};

/// A file or a folder that makes a program.
struct ProgramSource {
  std::filesystem::path path;
  std::string language;  // empty to tell it from the extension
  std::string place;     // where the problem names it, for messages
  Author author = Author::kSetter;
  std::string entry;                              // the file or class to start, if it is stated
  std::vector<std::filesystem::path> companions;  // compiled with a file
  std::shared_ptr<const Surroundings> surroundings;
  std::shared_ptr<PackageFiles> package;  // if it is part of one
  std::optional<std::string> encoding;    // in place of --encoding
};

/// Files that a problem adds to solutions.
struct Inclusion {
  static constexpr auto kByExtension = "";     // each language takes its sources and headers
  static constexpr auto kDefault = "default";  // for languages with no Inclusion of their own

  std::string language;
  std::map<std::string, std::string> files;  // their content, by relative path
  std::string prelude;                       // put before the solution's own code
};

}  // namespace judge

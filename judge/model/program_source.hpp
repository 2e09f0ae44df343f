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

/// A program's files as the compiler will see them. Sources and headers are UTF-8 with LF.
struct Sources {
  std::map<std::string, std::string> files;  // by relative path
  std::vector<std::string> compiled;         // those that go on the command line
  std::string entry;                         // the file, or class, that starts the program
  std::string main_file;                     // the contestant's file that holds the entry
  std::string shown_name;                    // what its author calls main_file
  std::vector<std::string> work_files;       // that each run finds in its work folder
  std::vector<std::string> notes;  // what may make the program fail, through no fault of its code
  std::string garbled_code;        // the note of a file whose bad bytes are not all in comments
  std::string language;            // set by load_sources()
};

/// A file or a folder that makes a program.
struct ProgramSource {
  /// In a digest, the program that is compiled from it stands for its files.
  using Serialised = std::string;

  std::filesystem::path path;
  std::string language;  // empty to tell it from the extension
  std::string place;     // where the problem names it, for messages
  Author author = Author::kSetter;
  std::string entry;                              // the file or class to start, if it is stated
  std::vector<std::filesystem::path> companions;  // compiled with a file
  std::shared_ptr<const Surroundings> surroundings;
  std::shared_ptr<PackageFiles> package;  // if it is part of one
  std::optional<std::string> encoding;    // in place of --encoding
  bool is_reference = false;  // so the problem's rules on languages and size do not bind it
  std::shared_ptr<const Sources> loaded;  // if set, nothing is read from the path

  [[nodiscard]] const std::string& serialised() const { return language; }
};

/// Files that a problem adds to solutions.
struct Inclusion {
  static constexpr auto kByExtension = "";     // each language takes its sources and headers
  static constexpr auto kDefault = "default";  // for languages with no Inclusion of their own

  std::string language;
  std::map<std::string, std::string> files;  // their content, by relative path
  std::string prelude;                       // put before the solution's own code
  std::string submission_name;               // by which a grader imports it, without extension
};

}  // namespace judge

#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "program/language.hpp"

namespace judge {

enum class Author {
  kContestant,  // may use only its own folder, or headers beside its one file
  kSetter,      // may include any file
};

/// A program's files as the compiler will see them. Sources and headers are UTF-8 with LF.
struct Sources {
  std::map<std::string, std::string> files;  // by relative path
  std::vector<std::string> compiled;         // those that go on the command line
  std::string entry;                         // the file, or class, that starts the program
  std::string main_file;                     // the contestant's file that holds the entry
  std::string shown_name;                    // what its author calls main_file
};

/// The files cannot make a program, by their author's fault.
class SourceFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The language of a file, or of most sources in a folder. Throws InputError if none fits.
[[nodiscard]] const Language& detect_language(const std::filesystem::path& path,
                                              const Languages& languages);

/// Reads a file or a folder of at most 1,000 files and 16 MiB. For a function problem,
/// `function` recognises the definition. Throws SourceFault, or InputError if it cannot be read.
[[nodiscard]] Sources read_sources(const std::filesystem::path& path, const Language& language,
                                   Author author, const std::optional<Pattern>& function);

/// Adds those of a problem's files that are this language's sources or headers, over any of the
/// same name. If one is an entry point, such as a grader, the program starts there.
void add_included(Sources& sources, const std::vector<std::filesystem::path>& files,
                  const Language& language);

/// A program of one file, given as text.
[[nodiscard]] Sources sources_from_text(const std::string& text, const Language& language);

}  // namespace judge

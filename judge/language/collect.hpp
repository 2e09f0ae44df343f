#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/encoding.hpp"
#include "language/language.hpp"
#include "model/program_source.hpp"

namespace judge::language {

/// The files of a folder that could be its author's, relative and sorted. A contestant's links are
/// left out: one could lead to an answer.
[[nodiscard]] std::vector<std::filesystem::path> list_program_files(
    const std::filesystem::path& folder, Author author);

/// The encoding that a source names in its first lines, as Python's may; else empty.
[[nodiscard]] std::string declared_encoding(const std::string& bytes, const Language& language);

/// The encoding that a source is read in: one that it declares goes before the given one.
[[nodiscard]] std::string source_encoding(const std::string& bytes, const Language& language,
                                          const std::string& given);

[[nodiscard]] Decoded decode_source(const std::string& bytes, const Language& language,
                                    const std::string& encoding = default_encoding());

/// A language that reads a problem's included file as text. Null for a data file.
[[nodiscard]] const Language* language_of_included(const std::string& name,
                                                   const Languages& languages);

struct Collected {
  std::map<std::string, std::string>
      files;                       // by their paths from the deepest folder that holds all
  std::vector<std::string> named;  // the file and its companions; empty for a folder
  std::vector<std::string> notes;  // of files that are not UTF-8, or were refused
  std::string garbled_code;        // the note of a file whose bad bytes are not all in comments
};

/// Reads a folder, or a file with what it includes. Throws SourceFault or InputError.
[[nodiscard]] Collected collect_files(const ProgramSource& source, const Language& language);

}  // namespace judge::language

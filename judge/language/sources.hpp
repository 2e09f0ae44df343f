#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "language/language.hpp"
#include "model/program_source.hpp"

namespace judge::language {

/// The files cannot make a program, by their author's fault.
class SourceFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The language of a file, or of most sources in a folder. Throws InputError if none fits.
[[nodiscard]] const Language& detect_language(const std::filesystem::path& path,
                                              const Languages& languages);

/// The same for a file that is not on disk. Null if none fits.
[[nodiscard]] const Language* language_of_text(const std::filesystem::path& name,
                                               const std::string& text, const Languages& languages);

/// What runs a detected language, by a problem's `preferred_languages`.
[[nodiscard]] const Language& preferred_language(
    const Language& detected, const std::map<std::string, std::string>& preferred,
    const Languages& languages);

/// The one that it states, or else the one that is detected.
[[nodiscard]] const Language& language_of(const ProgramSource& source, const Languages& languages);

/// Reads a file or a folder of at most 1,000 files and 16 MiB, under the files' own names. `entry`
/// recognises the main file of a folder where that is not where the program starts. Throws
/// SourceFault, or InputError if it cannot be read.
[[nodiscard]] Sources read_sources(const ProgramSource& source, const Language& language,
                                   const std::optional<Pattern>& entry = {});

/// Reads it now, so that it needs nothing on disk later. Throws as read_sources() does.
void load_sources(ProgramSource& source, const Languages& languages);

/// Gives files the names that their language wants, and settles where the program starts.
void name_files(Sources& sources, const Language& language);

/// Adds what a problem includes for this language, over any files of the same name. If one is an
/// entry point, such as a grader, the program starts there.
void add_included(Sources& sources, const std::vector<Inclusion>& included,
                  const Language& language);

/// Throws SourceFault if a folder has the name that a file needs.
void require_distinct_names(const Sources& sources);

/// A program of one file, given as text.
[[nodiscard]] Sources sources_from_text(const std::string& text, const Language& language);

}  // namespace judge::language

#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "base/package_files.hpp"
#include "statement/files.hpp"
#include "statement/node.hpp"

namespace judge::statement {

/// What submitters may read of a problem's statement files.
struct Statement {
  std::string html;  // a fragment that is safe to put into a page; may be empty
  std::vector<std::filesystem::path> files;  // offered by name: a PDF, and the pictures shown
  std::string warning;                       // for the setter; the HTML starts with it too
  std::set<std::string> faults;              // one for each file that could not be decoded

  fs::path source;       // the file that it was read from; empty if there is none
  std::string language;  // that its name states, or else that its letters suggest
  std::string name;      // of the problem in that language, if only its package states it
  Node document;         // what the HTML is made of
  markup::Notes notes;
};

struct ReadingOptions {
  std::string file_prefix;
  markup::PdfViewer pdf_viewer;  // without one, a figure in PDF is a download
  std::string language;          // to prefer to English
};

/// For those who need a figure's own file, in whichever format.
[[nodiscard]] ReadingOptions keeping_pdf_figures(std::string language = "");

/// The two letters of each language that the files state the problem in, the one to prefer first.
/// Where a file's name does not say, it counts as English.
[[nodiscard]] std::vector<std::string> languages_among(const std::vector<fs::path>& files);

/// `files` are Problem::statements, which can hold an editorial too. In the HTML, the address of
/// one of them is the `file_prefix` and its percent-encoded name. No statement makes this fail: one
/// that cannot be rendered is shown as it is typed, and one that cannot be read gives a notice.
[[nodiscard]] Statement read_statement(const std::vector<std::filesystem::path>& files,
                                       const PackageFiles& package, const ReadingOptions& options);

/// Says where the statement names one of Notes::missing, and what to do.
[[nodiscard]] std::string describe_missing(const Statement& statement, const std::string& figure);

/// For one of Statement::files.
[[nodiscard]] std::string media_type_of(const std::filesystem::path& file);

}  // namespace judge::statement

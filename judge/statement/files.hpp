#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/package_files.hpp"

// Which of a problem's files make its statement, and which of them submitters may fetch.

namespace judge::statement::markup {

inline constexpr Bytes kLargestSource = kMiB;

enum class FileKind { kMarkdown, kTex, kPlain, kDownload, kPicture, kOther };

[[nodiscard]] FileKind kind_of(const fs::path& file);

/// Those of Problem::statements that state the problem, the one to prefer first.
[[nodiscard]] std::vector<fs::path> documents_among(const std::vector<fs::path>& listed);

/// Gives the file to show in place of a figure in PDF, or nothing if it is to be a download.
using PdfViewer = std::function<std::optional<fs::path>(const fs::path&)>;

/// What came to light while a document was read.
struct Notes {
  std::map<fs::path, fs::path> used;  // what it includes and shows, by the path from its folder
  std::set<std::string> missing;      // the names of figures that are not there
  std::set<std::string> omissions;    // what else is not shown as it was meant
};

/// The files that one document may refer to: those listed, and those in or below its folder.
class Attachments {
 public:
  Attachments(std::vector<fs::path> listed, const PackageFiles& package, fs::path folder,
              std::string prefix, PdfViewer pdf_viewer)
      : listed_(std::move(listed)),
        package_(&package),
        folder_(std::move(folder)),
        prefix_(std::move(prefix)),
        pdf_viewer_(std::move(pdf_viewer)) {}

  /// The file of that name, or else of that name with one of the space-separated `extensions`.
  /// Never an editorial, or a file outside the package.
  [[nodiscard]] std::optional<fs::path> find(const std::string& name,
                                             std::string_view extensions = {}) const;

  /// Returns its address; nothing if another file of that name is on offer.
  std::optional<std::string> offer(const fs::path& file);

  [[nodiscard]] const std::vector<fs::path>& offered() const { return offered_; }

  /// The file itself, or what shows a PDF. Nothing if it cannot be shown.
  [[nodiscard]] std::optional<fs::path> as_picture(const fs::path& file) const;

  void note_use(const fs::path& file);
  void note_missing(const std::string& name) { notes_.missing.insert(name); }
  void note_omission(std::string what) { notes_.omissions.insert(std::move(what)); }
  [[nodiscard]] const Notes& notes() const { return notes_; }

  /// Of the document, or of a file that it includes. Throws InputError.
  [[nodiscard]] std::string read_text(const fs::path& file);
  /// Where read_text() met bytes that it could not decode.
  [[nodiscard]] const std::set<std::string>& decoding_errors() const { return decoding_errors_; }

 private:
  [[nodiscard]] std::optional<fs::path> find_exactly(const fs::path& name) const;

  std::vector<fs::path> listed_;
  const PackageFiles* package_;
  fs::path folder_;
  std::string prefix_;
  PdfViewer pdf_viewer_;
  Notes notes_;
  std::vector<fs::path> offered_;
  std::set<std::string> decoding_errors_;
};

}  // namespace judge::statement::markup

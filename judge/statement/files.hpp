#pragma once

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

/// The files that one document may refer to: those listed, and those in or below its folder.
class Attachments {
 public:
  Attachments(std::vector<fs::path> listed, const PackageFiles& package, fs::path folder,
              std::string prefix)
      : listed_(std::move(listed)),
        package_(&package),
        folder_(std::move(folder)),
        prefix_(std::move(prefix)) {}

  /// The file of that name, or else of that name with one of the space-separated `extensions`.
  /// Never an editorial, or a file outside the package.
  [[nodiscard]] std::optional<fs::path> find(const std::string& name,
                                             std::string_view extensions = {}) const;

  /// Returns its address; nothing if another file of that name is on offer.
  std::optional<std::string> offer(const fs::path& file);

  [[nodiscard]] const std::vector<fs::path>& offered() const { return offered_; }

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
  std::vector<fs::path> offered_;
  std::set<std::string> decoding_errors_;
};

}  // namespace judge::statement::markup

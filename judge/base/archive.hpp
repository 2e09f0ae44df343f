#pragma once

// Reading and writing archives, with libarchive. base/extract.hpp puts an archive's files on disk.

#include <clocale>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "base/error.hpp"
#include "base/fd.hpp"
#include "base/units.hpp"

struct archive;

namespace judge {

/// libarchive converts names to the thread's encoding, and drops those that do not fit it.
class Utf8Names {
 public:
  Utf8Names() : utf8_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(uselocale(utf8_)) {}
  Utf8Names(const Utf8Names&) = delete;
  Utf8Names& operator=(const Utf8Names&) = delete;
  ~Utf8Names() {
    uselocale(before_);
    if (utf8_ != nullptr) freelocale(utf8_);
  }

 private:
  locale_t utf8_;
  locale_t before_;
};

/// The message says what is wrong, and does not name the archive.
class DamagedArchive : public InputError {
 public:
  using InputError::InputError;
};

struct ArchiveEntry {
  enum class Type { kFile, kFolder, kHardLink, kSymbolicLink, kSpecial };

  std::string name;    // as the archive has it: in any encoding, and it may lead anywhere
  std::string target;  // of a link
  Type type = Type::kFile;
  Bytes size = 0;  // as declared, which the content may exceed
  bool is_executable = false;
  bool is_encrypted = false;
};

/// Reads a zip or a tar, which may be compressed, from its start. It throws DamagedArchive sooner
/// than leave an entry out.
class ArchiveReader {
 public:
  explicit ArchiveReader(Fd file, bool reads_7z_and_rar = false);

  /// Nothing at the end.
  [[nodiscard]] std::optional<ArchiveEntry> next();

  /// Of the latest entry.
  void read_content(const ChunkSink& sink);

 private:
  Utf8Names names_;
  Fd file_;
  std::unique_ptr<archive, int (*)(archive*)> handle_;  // null for a zip with no entries
};

/// Whether the content is that of a zip or tar archive, which may be compressed.
[[nodiscard]] bool is_archive(const std::filesystem::path& file);

/// Whether the name ends in .zip, .kpp, .tar, .tar.gz or .tgz.
[[nodiscard]] bool is_archive_name(const std::filesystem::path& file);

/// Packs what is in `folder`, in the format that the file's name says.
void pack_archive(const std::filesystem::path& folder, const std::filesystem::path& file);

}  // namespace judge

#pragma once

// What the code that reads and writes archives shares of libarchive.

#include <clocale>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "base/fd.hpp"

struct archive;
struct archive_entry;

namespace judge {

inline constexpr long kMostFolderDepth = 64;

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

[[nodiscard]] std::string reason_of(archive* handle);

/// A zip or tar archive, which may be compressed, being read from its start.
class OpenArchive {
 public:
  /// Throws InputError if the file cannot be read at all.
  explicit OpenArchive(const std::filesystem::path& path, bool reads_7z_and_rar = false);

  [[nodiscard]] bool is_open() const { return is_open_; }

  /// Null at the end, and nothing after a failure.
  [[nodiscard]] std::optional<archive_entry*> next();

  /// Of the latest entry. Returns false after a failure.
  [[nodiscard]] bool read_content(const ChunkSink& sink);

  [[nodiscard]] archive* handle() const { return handle_.get(); }

  /// Of the latest failure.
  [[nodiscard]] std::string reason() const { return reason_of(handle_.get()); }

 private:
  Utf8Names names_;
  Fd file_;
  std::unique_ptr<archive, int (*)(archive*)> handle_;
  bool is_open_ = false;
};

}  // namespace judge

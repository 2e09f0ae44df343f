#include "base/open_archive.hpp"

#include <archive.h>

#include <array>

#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"

namespace judge {

std::string reason_of(archive* handle) {
  const char* reason = archive_error_string(handle);
  return reason != nullptr ? abbreviate(trim(reason), 200) : "it is damaged";
}

OpenArchive::OpenArchive(const fs::path& path, bool reads_7z_and_rar)
    : file_(open_user_file(path)), handle_(archive_read_new(), archive_read_free) {
  for (const auto support : {archive_read_support_format_zip, archive_read_support_format_tar,
                             archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                             archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
    support(handle_.get());
  }
  for (const auto support : {archive_read_support_format_7zip, archive_read_support_format_rar,
                             archive_read_support_format_rar5}) {
    if (reads_7z_and_rar) support(handle_.get());
  }
  is_open_ = archive_read_open_fd(handle_.get(), file_.get(), 64 * kKiB) == ARCHIVE_OK;
}

std::optional<archive_entry*> OpenArchive::next() {
  throw_if_interrupted();
  archive_entry* entry = nullptr;
  const int status = is_open_ ? archive_read_next_header(handle_.get(), &entry) : ARCHIVE_FATAL;
  // A damaged tar header gives ARCHIVE_RETRY, and going on would drop that entry unnoticed.
  if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY) return std::nullopt;
  return status == ARCHIVE_EOF ? nullptr : entry;
}

bool OpenArchive::read_content(const ChunkSink& sink) {
  std::array<char, 64 * 1024> buffer;
  while (const la_ssize_t count = archive_read_data(handle_.get(), buffer.data(), buffer.size())) {
    if (count < 0) return false;
    throw_if_interrupted();
    sink({buffer.data(), static_cast<std::size_t>(count)});
  }
  return true;
}

}  // namespace judge

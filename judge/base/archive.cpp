#include "base/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <vector>

#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

std::string reason_of(archive* handle) {
  const char* reason = archive_error_string(handle);
  return reason != nullptr ? abbreviate(trim(reason), 200) : "it is damaged";
}

bool starts_as_zip(const Fd& file) {
  return read_start(file, 4) == "PK\x03\x04";
}

/// After the last entry. libarchive takes a tar that stops between two entries for a whole one.
bool lacks_end_mark(archive* handle) {
  return (archive_format(handle) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR &&
         archive_filter_bytes(handle, 0) == archive_read_header_position(handle);
}

ArchiveEntry describe_entry(archive_entry* header) {
  using Type = ArchiveEntry::Type;
  const char* name = archive_entry_pathname(header);
  if (name == nullptr) throw DamagedArchive("the name of an entry cannot be read");
  ArchiveEntry entry{.name = name,
                     .size = static_cast<Bytes>(archive_entry_size(header)),
                     .is_executable = (archive_entry_perm(header) & 0100) != 0,
                     .is_encrypted = archive_entry_is_encrypted(header) != 0};
  if (archive_entry_filetype(header) == AE_IFDIR) {
    entry.type = Type::kFolder;
  } else if (const char* original = archive_entry_hardlink(header)) {
    entry.type = Type::kHardLink;
    entry.target = original;
  } else if (const char* target = archive_entry_symlink(header)) {
    entry.type = Type::kSymbolicLink;
    entry.target = target;
  } else if (archive_entry_filetype(header) != AE_IFREG) {
    entry.type = Type::kSpecial;
  }
  return entry;
}

void pack_entry(archive* handle, const fs::path& folder, const fs::path& path) {
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  const fs::file_status status = fs::symlink_status(path);
  const bool is_file = fs::is_regular_file(status);
  archive_entry_set_pathname(entry.get(), path.lexically_relative(folder).c_str());
  archive_entry_set_filetype(entry.get(), is_file                  ? AE_IFREG
                                          : fs::is_symlink(status) ? AE_IFLNK
                                                                   : AE_IFDIR);
  archive_entry_set_perm(entry.get(), static_cast<mode_t>(status.permissions()));
  archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
  archive_entry_set_size(entry.get(), is_file ? static_cast<la_int64_t>(fs::file_size(path)) : 0);
  if (fs::is_symlink(status))
    archive_entry_set_symlink(entry.get(), fs::read_symlink(path).c_str());
  const auto require = [&](bool succeeded) {
    if (!succeeded) throw JudgeError("cannot write the archive: " + reason_of(handle));
  };
  require(archive_write_header(handle, entry.get()) >= ARCHIVE_WARN);
  if (!is_file) return;
  for_each_chunk(open_file(path), [&](std::string_view chunk) {
    throw_if_interrupted();
    require(archive_write_data(handle, chunk.data(), chunk.size()) >= 0);
  });
}

}  // namespace

ArchiveReader::ArchiveReader(Fd file, bool reads_7z_and_rar)
    : file_(std::move(file)), handle_(nullptr, archive_read_free) {
  if (read_start(file_, 4) == "PK\x05\x06") return;  // libarchive finds no zip without an entry
  checked(lseek(file_.get(), 0, SEEK_SET), "rewind an archive");
  handle_.reset(archive_read_new());
  // Without the central directory, libarchive would skip damaged entries and take links for files.
  for (const auto support :
       {archive_read_support_format_zip_seekable, archive_read_support_format_tar,
        archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
        archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
    support(handle_.get());
  }
  for (const auto support : {archive_read_support_format_7zip, archive_read_support_format_rar,
                             archive_read_support_format_rar5}) {
    if (reads_7z_and_rar) support(handle_.get());
  }
  if (archive_read_open_fd(handle_.get(), file_.get(), 64 * kKiB) != ARCHIVE_OK) {
    throw DamagedArchive(starts_as_zip(file_) ? "the list of its files is not at its end"
                                              : reason_of(handle_.get()));
  }
}

std::optional<ArchiveEntry> ArchiveReader::next() {
  throw_if_interrupted();
  if (!handle_) return std::nullopt;
  archive_entry* header = nullptr;
  const int status = archive_read_next_header(handle_.get(), &header);
  if (status == ARCHIVE_OK || status == ARCHIVE_WARN) return describe_entry(header);
  // A damaged tar header gives ARCHIVE_RETRY, and going on would drop that entry unnoticed.
  if (status != ARCHIVE_EOF) throw DamagedArchive(reason_of(handle_.get()));
  if (lacks_end_mark(handle_.get())) throw DamagedArchive("it is cut short");
  return std::nullopt;
}

void ArchiveReader::read_content(const ChunkSink& sink) {
  std::array<char, 64 * kKiB> buffer;
  while (const la_ssize_t count = archive_read_data(handle_.get(), buffer.data(), buffer.size())) {
    if (count < 0) throw DamagedArchive(reason_of(handle_.get()));
    throw_if_interrupted();
    sink({buffer.data(), static_cast<std::size_t>(count)});
  }
}

bool is_archive(const fs::path& file) {
  Fd content = open_user_file(file);
  if (size_of(content) == 0) return false;
  if (starts_as_zip(content)) return true;  // even a damaged one is no YAML file
  try {
    const ArchiveReader reader(std::move(content));
    return true;
  } catch (const DamagedArchive&) {
    return false;
  }
}

bool is_archive_name(const fs::path& file) {
  const std::string name = lower_case(file.filename().string());
  return std::ranges::any_of(std::array{".zip", ".kpp", ".tar", ".tar.gz", ".tgz"},
                             [&](const char* end) { return name.ends_with(end); });
}

void pack_archive(const fs::path& folder, const fs::path& file) {
  const Utf8Names names;
  const std::string name = lower_case(file.filename().string());
  const Fd output = create_file(file, 0644);
  const std::unique_ptr<archive, int (*)(archive*)> handle(archive_write_new(), archive_write_free);
  const bool is_zip = name.ends_with(".zip") || name.ends_with(".kpp");
  (is_zip ? archive_write_set_format_zip : archive_write_set_format_pax_restricted)(handle.get());
  if (name.ends_with("gz")) archive_write_add_filter_gzip(handle.get());
  std::vector<fs::path> paths(fs::recursive_directory_iterator(folder), {});
  std::ranges::sort(paths);
  bool succeeded = archive_write_open_fd(handle.get(), output.get()) == ARCHIVE_OK;
  for (const fs::path& path : paths) {
    if (succeeded) pack_entry(handle.get(), folder, path);
  }
  succeeded = succeeded && archive_write_close(handle.get()) == ARCHIVE_OK;
  if (!succeeded) throw JudgeError("cannot write the archive: " + reason_of(handle.get()));
}

}  // namespace judge

#include "server/judge0/unzip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <memory>
#include <set>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/open_archive.hpp"
#include "base/text.hpp"

namespace judge::judge0 {
namespace {

constexpr std::size_t kMostZipEntries = 2000;
constexpr std::size_t kLongestZipPath = 255;
constexpr std::size_t kDeepestZipPath = 24;

[[noreturn]] void refuse_entry(std::string_view name, std::string_view fault) {
  throw InputError(fmt::format("has {}, which {}", quote(name), fault));
}

[[noreturn]] void refuse_zip(const std::string& reason) {
  throw InputError(fmt::format("cannot be unzipped ({}); send a zip file as Base64", reason));
}

/// Empty for the top folder itself.
std::vector<std::string> parts_of_entry(archive_entry* entry) {
  const char* name = archive_entry_pathname(entry);
  if (name == nullptr) refuse_zip("the name of an entry cannot be read");
  std::vector<std::string> parts = split(name, '/');
  if (name[0] == '/' || std::ranges::count(parts, "..") > 0)
    refuse_entry(name, "lies outside the archive; give it a relative path");
  std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
  if (join(parts, "/").size() > kLongestZipPath || parts.size() > kDeepestZipPath) {
    refuse_entry(name, fmt::format("is over {} bytes long or {} folders deep", kLongestZipPath,
                                   kDeepestZipPath));
  }
  const mode_t type = archive_entry_filetype(entry);
  if (type != AE_IFDIR && (type != AE_IFREG || parts.empty()))
    refuse_entry(name, "is no plain file or folder; put a copy in place of a link");
  return parts;
}

std::string content_of_entry(archive* zip, Bytes room) {
  std::string content;
  std::array<char, 16 * kKiB> chunk{};
  while (const la_ssize_t count = archive_read_data(zip, chunk.data(), chunk.size())) {
    if (count < 0) refuse_zip(reason_of(zip));
    content.append(chunk.data(), static_cast<std::size_t>(count));
    if (content.size() > room)
      throw InputError("unzips to more than " + format_size(kMostUnzipped));
  }
  return content;
}

/// Each before those above it, so that a folder that holds only a folder needs no file.
using ZipFolders = std::set<std::string, std::greater<>>;

void keep_folders(std::map<std::string, std::string>& files, const ZipFolders& folders) {
  for (const std::string& folder : folders) {
    if (files.contains(folder)) refuse_entry(folder, "is both a file and a folder");
    const std::string prefix = folder + '/';
    const auto next = files.lower_bound(prefix);
    if (next == files.end() || !next->first.starts_with(prefix)) files[prefix + ".keep"];
  }
}

}  // namespace

std::map<std::string, std::string> unzip(const std::string& bytes) {
  if (!bytes.starts_with("PK")) refuse_zip("it does not start as a zip file does");
  if (bytes.starts_with("PK\x05\x06")) return {};  // it has no entries, so libarchive finds no zip
  const Utf8Names names;
  const std::unique_ptr<archive, int (*)(archive*)> zip(archive_read_new(), archive_read_free);
  // Without the central directory, libarchive would skip damaged entries and take links for files.
  archive_read_support_format_zip_seekable(zip.get());
  if (archive_read_open_memory(zip.get(), bytes.data(), bytes.size()) != ARCHIVE_OK)
    refuse_zip("the list of its files is not at its end");
  std::map<std::string, std::string> files;
  ZipFolders folders;
  Bytes size = 0;
  for (std::size_t entries = 1;; ++entries) {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(zip.get(), &entry);
    if (status == ARCHIVE_EOF) break;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) refuse_zip(reason_of(zip.get()));
    fs::path path;
    for (const std::string& part : parts_of_entry(entry)) {
      if (!path.empty()) folders.insert(path);
      path /= part;
    }
    std::string content = content_of_entry(zip.get(), kMostUnzipped - size);
    size += content.size();
    if (archive_entry_filetype(entry) == AE_IFREG) {
      files.emplace(path, std::move(content));
    } else if (!path.empty()) {
      folders.insert(path);
    }
    if (std::max(entries, files.size() + folders.size()) > kMostZipEntries)
      throw InputError(fmt::format("has more than {} files and folders", kMostZipEntries));
  }
  keep_folders(files, folders);
  return files;
}

}  // namespace judge::judge0

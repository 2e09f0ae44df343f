#include "server/judge0/unzip.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/archive.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::server::judge0 {
namespace {

constexpr std::size_t kMostZipEntries = 2000;
constexpr std::size_t kLongestZipPath = 255;
constexpr std::size_t kDeepestZipPath = 24;

[[noreturn]] void refuse_entry(std::string_view name, std::string_view fault) {
  throw InputError(fmt::format("has {}, which {}", quote(name), fault));
}

/// Empty for the top folder itself.
std::vector<std::string> parts_of_entry(const ArchiveEntry& entry) {
  const std::string& name = entry.name;
  std::vector<std::string> parts = split(name, '/');
  if (name.starts_with('/') || std::ranges::count(parts, "..") > 0)
    refuse_entry(name, "lies outside the archive; give it a relative path");
  std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
  if (join(parts, "/").size() > kLongestZipPath || parts.size() > kDeepestZipPath) {
    refuse_entry(name, fmt::format("is over {} bytes long or {} folders deep", kLongestZipPath,
                                   kDeepestZipPath));
  }
  using Type = ArchiveEntry::Type;
  if (entry.type != Type::kFolder && (entry.type != Type::kFile || parts.empty()))
    refuse_entry(name, "is no plain file or folder; put a copy in place of a link");
  return parts;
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

std::map<std::string, std::string> read_files(ArchiveReader& zip) {
  std::map<std::string, std::string> files;
  ZipFolders folders;
  Bytes size = 0;
  for (std::size_t entries = 1; const auto entry = zip.next(); ++entries) {
    fs::path path;
    for (const std::string& part : parts_of_entry(*entry)) {
      if (!path.empty()) folders.insert(path);
      path /= part;
    }
    std::string content;
    zip.read_content([&](std::string_view chunk) {
      if ((size += chunk.size()) > kMostUnzipped)
        throw InputError("unzips to more than " + format_size(kMostUnzipped));
      content += chunk;
    });
    if (entry->type == ArchiveEntry::Type::kFile) {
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

}  // namespace

std::map<std::string, std::string> unzip(const std::string& bytes) {
  try {
    if (!bytes.starts_with("PK")) throw DamagedArchive("it does not start as a zip file does");
    ArchiveReader zip(memory_file(bytes));
    return read_files(zip);
  } catch (const DamagedArchive& error) {
    throw InputError(
        fmt::format("cannot be unzipped ({}); send a zip file as Base64", error.what()));
  }
}

}  // namespace judge::server::judge0

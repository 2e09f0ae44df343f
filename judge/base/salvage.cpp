#include "base/salvage.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <set>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/open_archive.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::size_t kLongestName = 255;
constexpr std::size_t kLongestPath = 2000;
constexpr std::size_t kEndKept = 80;

/// Windows counts characters where Linux counts bytes. Both ends say whose file it is and what.
std::string fit_name(const std::string& name) {
  if (name.size() <= kLongestName) return name;
  const auto boundary = [&](std::size_t place) {
    while ((name[place] & 0xc0) == 0x80) --place;
    return place;
  };
  return name.substr(0, boundary(kLongestName - kEndKept - 16)) + '~' +
         sha256_hex(name).substr(0, 8) + name.substr(boundary(name.size() - kEndKept));
}

/// Windows parts names with backslashes, but in Shift JIS, GBK and Big5 that byte may also be the
/// second half of a character.
std::vector<std::string> decoded_parts(const char* name) {
  std::vector<std::string> parts;
  for (const std::string& piece : split(name, '/')) {
    const bool is_whole = decode(piece).fault.empty();
    for (const std::string& part : split(is_whole ? decode_file_name(piece) : piece, '\\'))
      parts.push_back(decode_file_name(part));
  }
  return parts;
}

/// Without "..", which could lead outside or into another's folder.
std::vector<std::string> parts_of(const char* name) {
  std::vector<std::string> parts;
  std::size_t length = 0;
  for (const std::string& part : decoded_parts(name)) {
    if (part.empty() || part == "." || part == "..") continue;
    parts.push_back(fit_name(part));
    length += parts.back().size() + 1;
    // What lies too deep is lifted into the deepest folder that fits.
    if (parts.size() > kMostFolderDepth || length > kLongestPath) {
      length -= parts[parts.size() - 2].size() + 1;
      parts.erase(parts.end() - 2);
    }
  }
  return parts;
}

/// After the last entry. libarchive takes a tar that stops between two entries for a whole one.
bool lacks_end_mark(archive* handle) {
  return (archive_format(handle) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR &&
         archive_filter_bytes(handle, 0) == archive_read_header_position(handle);
}

class Salvager {
 public:
  Salvager(const fs::path& file, const fs::path& folder, const SalvageRules& rules)
      : file_(file), folder_(folder), rules_(rules) {}

  Damage run() {
    // Damage in one entry's content can leave libarchive unable to go on, so it starts again.
    while (!read_on()) {
    }
    return std::move(damage_);
  }

 private:
  using Take = SalvageRules::Take;
  struct TooLarge : std::exception {};

  bool read_on() {
    OpenArchive archive(file_, true);
    bool was_damaged = false;
    for (std::size_t index = 0;; ++index) {
      const std::optional<archive_entry*> entry = archive.next();
      if (!entry && was_damaged) return false;
      if (!entry) throw InputError(archive.reason());
      if (*entry == nullptr && lacks_end_mark(archive.handle()))
        throw InputError("it is cut short");
      if (*entry == nullptr) return true;
      if (index < entries_) continue;
      if (++entries_ > rules_.most_entries)
        throw InputError(fmt::format("it holds more than {} files", rules_.most_entries));
      const std::size_t damaged = damage_.size();
      add(archive, *entry);
      was_damaged = damage_.size() > damaged;
    }
  }

  void add(OpenArchive& archive, archive_entry* entry) {
    const char* name = archive_entry_pathname(entry);
    if (name == nullptr) throw InputError("the name of an entry cannot be read");
    const std::vector<std::string> parts = parts_of(name);
    fs::path path = folder_;
    for (const std::string& part : parts) {
      const bool is_folder = &part != &parts.back() || archive_entry_filetype(entry) == AE_IFDIR;
      const Take take = rules_.take(
          part, is_folder ? std::nullopt : std::optional<Bytes>(archive_entry_size(entry)));
      if (take == Take::kNothing) return;
      path /= part;
      if (fs::exists(path) && fs::is_directory(path) != is_folder) {
        damage_[path] = "the archive has a file and a folder of this name";
        return;
      }
      if (!is_folder) return add_file(archive, entry, path, take);
      fs::create_directory(path);
      if (take == Take::kName) return;
    }
  }

  void add_file(OpenArchive& archive, archive_entry* entry, const fs::path& path, Take take) {
    const fs::path original = original_of(entry);
    if (original == path) return;
    const bool is_repeated = take == Take::kContent && fs::exists(path);
    const std::string earlier = is_repeated ? sha256_hex(read_whole(open_file(path))) : "";
    const Fd copy = create_file(path, 0600);
    std::optional<std::string> fault;
    if (!original.empty()) {
      for_each_chunk(open_file(original), [&](std::string_view chunk) { keep(copy, chunk); });
    } else if (archive_entry_hardlink(entry) != nullptr ||
               archive_entry_filetype(entry) != AE_IFREG) {
      fault = "it is a link or a special file, and those are not followed";
    } else if (take == Take::kContent) {
      fault = copy_content(archive, entry, copy);
    }
    if (!fault && is_repeated && earlier != sha256_hex(read_whole(copy)))
      fault = "the archive has two different files of this name";
    if (!fault && take == Take::kContent) whole_.insert(path);
    if (!fault) return;
    whole_.erase(path);
    damage_[path] = *fault;
    fs::resize_file(path, 0);
  }

  /// Tar stores a file of two names once, and the second name as a hard link to the first. Empty
  /// for any other entry.
  [[nodiscard]] fs::path original_of(archive_entry* entry) const {
    const char* name = archive_entry_hardlink(entry);
    const fs::path path = name != nullptr ? folder_ / join(parts_of(name), "/") : fs::path();
    return whole_.contains(path) ? path : fs::path();
  }

  void keep(const Fd& copy, std::string_view chunk) {
    if ((bytes_ += chunk.size()) > rules_.most_bytes)
      throw InputError("it expands to more than " + format_size(rules_.most_bytes));
    write_all(copy, chunk, "to the cache");
  }

  std::optional<std::string> copy_content(OpenArchive& archive, archive_entry* entry,
                                          const Fd& copy) {
    if (archive_entry_is_encrypted(entry) != 0) return "it is locked with a password";
    Bytes size = 0;
    try {
      if (static_cast<Bytes>(archive_entry_size(entry)) > rules_.most_file_bytes) throw TooLarge();
      const bool is_whole = archive.read_content([&](std::string_view chunk) {
        if ((size += chunk.size()) > rules_.most_file_bytes) throw TooLarge();
        keep(copy, chunk);
      });
      if (is_whole) return std::nullopt;
      return fmt::format("it is damaged ({})", archive.reason());
    } catch (const TooLarge&) {
      return "it is larger than " + format_size(rules_.most_file_bytes);
    }
  }

  const fs::path& file_;
  const fs::path& folder_;
  const SalvageRules& rules_;
  std::size_t entries_ = 0;
  Bytes bytes_ = 0;
  std::set<fs::path> whole_;  // the files that have their content
  Damage damage_;
};

}  // namespace

Damage salvage_archive(const fs::path& file, const fs::path& folder, const SalvageRules& rules) {
  return Salvager(file, folder, rules).run();
}

}  // namespace judge

#include "base/extract.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "base/archive.hpp"
#include "base/cut_text.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::size_t kMostFolderDepth = 64;
constexpr std::size_t kLongestName = 255;
constexpr std::size_t kLongestPath = 2000;
constexpr std::size_t kEndKept = 80;

/// Windows counts characters where Linux counts bytes. Both ends say whose file it is and what.
std::string fit_name(const std::string& name) {
  if (name.size() <= kLongestName) return name;
  return name.substr(0, character_start(name, kLongestName - kEndKept - 16)) + '~' +
         sha256_hex(name).substr(0, 8) + name.substr(character_start(name, name.size() - kEndKept));
}

/// Windows separates names with backslashes, but in Shift JIS, GBK and Big5 that byte may also be
/// the second half of a character.
std::vector<std::string> decoded_parts(const std::string& name) {
  std::vector<std::string> parts;
  for (const std::string& piece : split(name, '/')) {
    const bool is_whole = decode(piece).fault.empty();
    for (const std::string& part : split(is_whole ? decode_file_name(piece) : piece, '\\'))
      parts.push_back(decode_file_name(part));
  }
  return parts;
}

/// Without "..", which could lead outside or into another's folder.
std::vector<std::string> repaired_parts(const std::string& name) {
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

fs::path decode_path(const fs::path& bytes) {
  fs::path path;
  for (const fs::path& name : bytes) path /= decode_file_name(name.native());
  return path;
}

std::vector<std::string> checked_parts(const std::string& name) {
  std::vector<std::string> parts = split(decode_path(name).native(), '/');
  if (name.starts_with('/') || std::ranges::count(parts, "..") > 0)
    throw InputError(quote(name) + " lies outside the archive");
  std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
  if (parts.size() > kMostFolderDepth)
    throw InputError(fmt::format("it has more than {} levels of folders", kMostFolderDepth));
  return parts;
}

struct Link {
  fs::path path;
  fs::path target;
};

/// Whether the link stays inside if all the others do, wherever the folder is moved: it climbs only
/// out of real folders, and never out of the top.
bool stays_inside(const fs::path& folder, const Link& link) {
  fs::path place;
  bool is_real = true;
  for (const fs::path& step : link.path.parent_path() / link.target) {
    if (step == "..") {
      if (!is_real || place.empty()) return false;
      place = place.parent_path();
    } else if (!step.empty() && step != ".") {
      std::error_code missing;
      place /= step;
      is_real = is_real && fs::is_directory(fs::symlink_status(folder / place, missing));
    }
  }
  return link.target.is_relative();
}

class Extractor {
 public:
  Extractor(const fs::path& file, const fs::path& folder, const ExtractPolicy& policy)
      : file_(file), folder_(folder), policy_(policy) {}

  Damage run() {
    if (!policy_.is_lenient) check_declared_sizes();
    // Damage in one entry's content can leave libarchive unable to go on, so it starts again.
    while (!add_remaining_entries()) {
    }
    add_links();
    return std::move(damage_);
  }

 private:
  using Take = ExtractPolicy::Take;
  using Type = ArchiveEntry::Type;
  struct TooLarge : std::exception {};

  /// So that most bombs are turned away before anything is written.
  void check_declared_sizes() const {
    ArchiveReader reader(open_user_file(file_));
    Bytes size = 0;
    for (std::size_t entries = 1; const auto entry = reader.next(); ++entries)
      check_totals(size += std::min(entry->size, policy_.most_bytes + 1), entries);
  }

  void check_totals(Bytes size, std::size_t entries) const {
    const char* hint = policy_.is_lenient ? "" : "; unpack it yourself if you trust it";
    if (size > policy_.most_bytes)
      throw InputError("it expands to more than " + format_size(policy_.most_bytes) + hint);
    if (entries > policy_.most_entries)
      throw InputError(fmt::format("it holds more than {} files{}", policy_.most_entries, hint));
  }

  bool add_remaining_entries() {
    ArchiveReader reader(open_user_file(file_), policy_.is_lenient);
    bool was_damaged = false;
    try {
      for (std::size_t index = 0; const auto entry = reader.next(); ++index) {
        if (index < entries_) continue;
        check_totals(bytes_, ++entries_);
        const std::size_t damaged = damage_.size();
        add(reader, *entry);
        was_damaged = damage_.size() > damaged;
      }
      return true;
    } catch (const DamagedArchive&) {
      if (!was_damaged) throw;
      return false;
    }
  }

  [[nodiscard]] std::vector<std::string> parts_of(const std::string& name) const {
    return policy_.is_lenient ? repaired_parts(name) : checked_parts(name);
  }

  void reject(const fs::path& path, const std::string& fault) {
    if (!policy_.is_lenient)
      throw InputError(quote(path.lexically_relative(folder_).string()) + ": " + fault);
    damage_[path] = fault;
  }

  void add(ArchiveReader& reader, const ArchiveEntry& entry) {
    const std::vector<std::string> parts = parts_of(entry.name);
    fs::path path = folder_;
    for (const std::string& part : parts) {
      const bool is_folder = &part != &parts.back() || entry.type == Type::kFolder;
      const Take take = policy_.take(part, is_folder ? std::nullopt : std::optional(entry.size));
      if (take == Take::kNothing) return;
      path /= part;
      if (fs::exists(path) && fs::is_directory(path) != is_folder)
        return reject(path, "the archive has a file and a folder of this name");
      if (!is_folder) return add_file(reader, entry, path, take);
      fs::create_directory(path);
      if (take == Take::kName) return;
    }
  }

  void add_file(ArchiveReader& reader, const ArchiveEntry& entry, const fs::path& path, Take take) {
    if (entry.type == Type::kSymbolicLink && !policy_.is_lenient) {
      fs::remove(path);
      whole_.erase(path);
      return links_.push_back({path.lexically_relative(folder_), decode_path(entry.target)});
    }
    const fs::path original = original_of(entry);
    if (original == path) return;
    // In a package the later entry wins, as with tar. Of a student's, either could be the work.
    const bool must_match = policy_.is_lenient && take == Take::kContent && fs::exists(path);
    const std::string earlier = must_match ? sha256_hex(open_file(path)) : "";
    const Fd copy = create_file(path, policy_.is_lenient    ? 0600
                                      : entry.is_executable ? 0755
                                                            : 0644);
    std::optional<std::string> fault;
    if (!original.empty()) {
      for_each_chunk(open_file(original), [&](std::string_view chunk) { write(copy, chunk); });
    } else if (entry.type != Type::kFile) {
      fault = policy_.is_lenient ? "it is a link or a special file, and those are not followed"
                                 : "it is no file, folder or link to a file of the archive";
    } else if (take == Take::kContent) {
      fault = copy_content(reader, entry, copy);
    }
    if (!fault && must_match && earlier != sha256_hex(copy))
      fault = "the archive has two different files of this name";
    if (!fault && take == Take::kContent) whole_.insert(path);
    if (!fault) return;
    reject(path, *fault);
    whole_.erase(path);
    fs::resize_file(path, 0);
  }

  /// Tar stores a file of two names once, and the second name as a hard link to the first. Empty
  /// for any other entry.
  [[nodiscard]] fs::path original_of(const ArchiveEntry& entry) const {
    if (entry.type != Type::kHardLink) return {};
    const fs::path path = folder_ / join(parts_of(entry.target), "/");
    return whole_.contains(path) ? path : fs::path();
  }

  void write(const Fd& copy, std::string_view chunk) {
    check_totals(bytes_ += chunk.size(), entries_);
    write_all(copy, chunk, "to the cache");
  }

  /// Returns what is wrong with the entry, if anything is.
  std::optional<std::string> copy_content(ArchiveReader& reader, const ArchiveEntry& entry,
                                          const Fd& copy) {
    if (entry.is_encrypted) return "it is locked with a password";
    Bytes size = 0;
    try {
      if (entry.size > policy_.most_file_bytes) throw TooLarge();
      reader.read_content([&](std::string_view chunk) {
        if ((size += chunk.size()) > policy_.most_file_bytes) throw TooLarge();
        write(copy, chunk);
      });
      return std::nullopt;
    } catch (const TooLarge&) {
      return "it is larger than " + format_size(policy_.most_file_bytes);
    } catch (const DamagedArchive& error) {
      return fmt::format("it is damaged ({})", error.what());
    }
  }

  /// Links come last, so that nothing is written through one.
  void add_links() const {
    for (const Link& link : links_) fs::create_symlink(link.target, folder_ / link.path);
    for (const Link& link : links_) {
      std::error_code loop;
      std::ignore = fs::weakly_canonical(folder_ / link.path, loop);
      if (loop || !stays_inside(folder_, link)) {
        throw InputError(
            fmt::format("the link {} leads to nothing in the archive", quote(link.path.string())));
      }
    }
  }

  const fs::path& file_;
  const fs::path& folder_;
  const ExtractPolicy& policy_;
  std::size_t entries_ = 0;
  Bytes bytes_ = 0;
  std::set<fs::path> whole_;  // the files that have their content
  std::vector<Link> links_;
  Damage damage_;
};

}  // namespace

Damage extract_archive(const fs::path& file, const fs::path& folder, const ExtractPolicy& policy) {
  try {
    return Extractor(file, folder, policy).run();
  } catch (const fs::filesystem_error& error) {
    if (error.code() == std::errc::no_space_on_device) throw;
    const fs::path& path = error.path2().empty() ? error.path1() : error.path2();
    throw InputError(fmt::format("{}: {}", quote(path.lexically_relative(folder).string()),
                                 error.code().message()));
  }
}

}  // namespace judge

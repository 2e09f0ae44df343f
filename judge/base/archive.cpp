#include "base/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "base/open_archive.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr Bytes kMostBytes = 4 * kGiB;
constexpr std::size_t kMostEntries = 250'000;

fs::path decode_path(const fs::path& bytes) {
  fs::path path;
  for (const fs::path& name : bytes) path /= decode_file_name(name.native());
  return path;
}

/// Stops at the first thing that is wrong.
class Reader {
 public:
  explicit Reader(const fs::path& path) : path_(path), archive_(path) {}

  /// Null at the end.
  archive_entry* next() {
    const std::optional<archive_entry*> entry = archive_.next();
    if (!entry) fail(archive_.reason());
    return *entry;
  }

  void read_content(const ChunkSink& sink) {
    if (!archive_.read_content(sink)) fail(archive_.reason());
  }

  /// A path that stays below the top of the archive.
  [[nodiscard]] fs::path safe_path(const char* name) const {
    if (name == nullptr) fail("the name of an entry cannot be read");
    const fs::path path = decode_path(name);
    if (path.is_absolute() || std::count(path.begin(), path.end(), "..") > 0)
      fail(quote(name) + " lies outside the archive");
    if (std::distance(path.begin(), path.end()) > kMostFolderDepth)
      fail(fmt::format("it has more than {} levels of folders", kMostFolderDepth));
    return path.lexically_normal();
  }

  void check_totals(Bytes size, std::size_t entries) const {
    if (size <= kMostBytes && entries <= kMostEntries) return;
    fail(fmt::format("it expands to more than {} or {} files; unpack it yourself if you trust it",
                     format_size(kMostBytes), kMostEntries));
  }

  [[noreturn]] void fail(const std::string& reason) const {
    throw InputError(fmt::format("cannot unpack {}: {}", path_.string(), reason));
  }

 private:
  fs::path path_;
  OpenArchive archive_;
};

/// So that most bombs are turned away before anything is written.
void check_declared_sizes(const fs::path& file) {
  Reader reader(file);
  Bytes size = 0;
  for (std::size_t entries = 1; archive_entry* entry = reader.next(); ++entries) {
    reader.check_totals(size += std::min<Bytes>(archive_entry_size(entry), kMostBytes + 1),
                        entries);
  }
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

/// Links come last, so that nothing is written through one.
void add_links(const Reader& reader, const fs::path& folder, const std::vector<Link>& links) {
  for (const Link& link : links) fs::create_symlink(link.target, folder / link.path);
  for (const Link& link : links) {
    std::error_code loop;
    std::ignore = fs::weakly_canonical(folder / link.path, loop);
    if (loop || !stays_inside(folder, link)) {
      reader.fail(
          fmt::format("the link {} leads to nothing in the archive", quote(link.path.string())));
    }
  }
}

void unpack_entries(Reader& reader, const fs::path& folder) {
  std::vector<Link> links;
  Bytes size = 0;
  while (archive_entry* entry = reader.next()) {
    const fs::path name = reader.safe_path(archive_entry_pathname(entry));
    const fs::path path = folder / name;
    const mode_t type = archive_entry_filetype(entry);
    fs::create_directories(type == AE_IFDIR ? path : path.parent_path());
    if (type == AE_IFDIR) continue;
    if (fs::is_directory(path)) reader.fail(quote(name.string()) + " is both a file and a folder");
    fs::remove(path);  // a later entry of the same name wins
    if (const char* original = archive_entry_hardlink(entry)) {
      fs::create_hard_link(folder / reader.safe_path(original), path);
    } else if (const char* target = archive_entry_symlink(entry)) {
      links.push_back({name, decode_path(target)});
    } else if (type == AE_IFREG) {
      const Fd copy = create_file(path, (archive_entry_perm(entry) & 0100) != 0 ? 0755 : 0644);
      reader.read_content([&](std::string_view chunk) {
        reader.check_totals(size += chunk.size(), 0);
        write_all(copy, chunk, path.native());
      });
    } else {
      reader.fail(quote(name.string()) + " is no file, folder or link");
    }
  }
  add_links(reader, folder, links);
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

bool is_archive(const fs::path& file) {
  const std::string start = read_start(open_user_file(file), 512);
  // A damaged zip is still no YAML file.
  return start.starts_with("PK\x03\x04") || (!start.empty() && OpenArchive(file).is_open());
}

void unpack_archive(const fs::path& file, const fs::path& folder) {
  check_declared_sizes(file);
  Reader reader(file);
  try {
    unpack_entries(reader, folder);
  } catch (const fs::filesystem_error& error) {
    if (error.code() == std::errc::no_space_on_device) throw;
    const fs::path& path = error.path2().empty() ? error.path1() : error.path2();
    reader.fail(fmt::format("{}: {}", quote(path.lexically_relative(folder).string()),
                            error.code().message()));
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

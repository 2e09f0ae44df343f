#include "base/store.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/folder_tree.hpp"
#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "base/seal.hpp"

namespace judge {
namespace {

constexpr auto kLayoutVersion = "v1";
constexpr auto kData = "data";
constexpr auto kNotes = "notes";
constexpr auto kPrograms = "programs";
constexpr auto kScratch = "scratch";
constexpr auto kLease = "lease";
constexpr auto kHexDigits = "0123456789abcdef";
constexpr std::size_t kHashLength = 64;

class FileLock {
 public:
  FileLock(std::mutex& mutex, const Fd& file, int kind) : guard_(mutex), file_(file) {
    checked(flock(file_.get(), kind), "lock the cache");
  }
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock() { flock(file_.get(), LOCK_UN); }

 private:
  std::scoped_lock<std::mutex> guard_;
  const Fd& file_;
};

struct Entry {
  fs::path path;
  std::chrono::nanoseconds used;
  Bytes size;
};

Bytes disk_usage(const fs::path& path) {
  struct stat status {};
  if (lstat(path.c_str(), &status) < 0) return 0;
  Bytes size = std::max<Bytes>(status.st_blocks * 512, status.st_size);
  if (S_ISDIR(status.st_mode)) {
    std::error_code ignored;
    for (const auto& child : fs::directory_iterator(path, ignored)) size += disk_usage(child);
  }
  return size;
}

/// Since the epoch. Nothing if it is gone.
std::optional<std::chrono::nanoseconds> last_use_of(const fs::path& path) {
  struct stat status {};
  if (lstat(path.c_str(), &status) < 0) return std::nullopt;
  return std::chrono::seconds(status.st_ctim.tv_sec) +
         std::chrono::nanoseconds(status.st_ctim.tv_nsec);
}

bool mark_used(const fs::path& path) {
  constexpr std::array<timespec, 2> kTimes{{{0, UTIME_NOW}, {0, UTIME_OMIT}}};
  return utimensat(AT_FDCWD, path.c_str(), kTimes.data(), 0) == 0;
}

/// A new one if it is missing or damaged, which makes the cache start afresh.
std::string read_salt(const fs::path& path) {
  const Fd file(checked(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600), "open its salt"));
  std::string salt = read_start(file, kHashLength);
  if (salt.size() == kHashLength) return salt;
  salt.resize(kHashLength);
  checked(getentropy(salt.data(), salt.size()), "draw random bytes");
  write_all(file, salt, "its salt");
  return salt;
}

/// The cache's folder is the user's choice, so it may hold files of theirs, which must stay.
bool is_entry_name(const std::string& name) {
  return name.size() == kHashLength && name.find_first_not_of(kHexDigits) == std::string::npos;
}

std::vector<Entry> list_entries(const fs::path& root) {
  std::vector<Entry> entries;
  for (const char* kind : {kData, kNotes, kPrograms}) {
    for (const auto& entry : fs::directory_iterator(root / kind)) {
      if (!is_entry_name(entry.path().filename())) continue;
      if (const auto used = last_use_of(entry.path()))
        entries.push_back({entry.path(), *used, disk_usage(entry.path())});
    }
  }
  return entries;
}

/// It waits for nothing, and a failure only leaves the writing to the kernel.
void start_writeback(const fs::path& folder) {
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file())
      sync_file_range(open_file(entry.path()).get(), 0, 0, SYNC_FILE_RANGE_WRITE);
  }
}

}  // namespace

Store::Store(const fs::path& folder, Bytes size_limit, Writeback writeback)
    : size_limit_(size_limit), writeback_(writeback) {
  try {
    fs::create_directories(folder / kLayoutVersion);
    root_ = fs::canonical(folder / kLayoutVersion);
    // It holds answers, and its entries must be readable by the sandbox's user.
    fs::permissions(root_, fs::perms::owner_all);
    for (const char* kind : {kData, kNotes, kPrograms, kScratch})
      fs::create_directory(root_ / kind);
    lock_file_ = create_file(root_ / "lock", 0600);
    const FileLock lock(lock_mutex_, lock_file_, LOCK_EX);
    salt_ = read_salt(root_ / "salt");
    sweep_scratch_folders();
    scratch_.emplace(root_ / kScratch);
    lease_ = create_file(scratch() / kLease, 0600);
    checked(flock(lease_.get(), LOCK_EX), "lock the cache");
  } catch (const std::runtime_error& error) {
    const auto* cause = dynamic_cast<const fs::filesystem_error*>(&error);
    throw JudgeError(
        fmt::format("the cache {} cannot be used ({}); set JUDGE_CACHE_DIR to a "
                    "folder that you can write",
                    folder.string(), cause != nullptr ? cause->code().message() : error.what()));
  }
}

Store::~Store() {
  try {
    if (grew_ && interrupting_signal() == 0) trim(size_limit_);
  } catch (const std::exception&) {
    // The work is done, and the next process trims again.
  }
}

Blob Store::put(const Producer& produce) {
  Hasher hasher;
  Blob blob;
  produce([&](std::string_view chunk) {
    hasher.add_bytes(chunk);
    blob.size += chunk.size();
  });
  blob.hash = hasher.finish_hex();
  if (holds(blob)) return blob;

  // Hashed again, because a file can change between two readings.
  const fs::path draft = draft_path();
  const Fd file = create_file(draft, 0444);
  const std::string description = "to the cache " + root_.string();
  produce([&](std::string_view chunk) {
    hasher.add_bytes(chunk);
    write_all(file, chunk, description);
  });
  blob = {hasher.finish_hex(), size_of(file)};
  seal_file(file);
  publish(draft, path_of(blob));
  return blob;
}

Blob Store::put_text(std::string_view text) {
  return put([&](const ChunkSink& sink) { sink(text); });
}

fs::path Store::path_of(const Blob& blob) const {
  return entry_path(kData, blob.hash);
}

void Store::remember(const std::string& key, std::string_view text) {
  const fs::path draft = draft_path();
  write_all(create_file(draft, 0444), sha256_hex(text).append(text), draft.native());
  publish(draft, entry_path(kNotes, key));
}

std::optional<std::string> Store::recall(const std::string& key) {
  const fs::path note = entry_path(kNotes, key);
  if (!use(note)) return std::nullopt;
  const std::string whole = read_whole(open_file(note));
  std::string text = whole.substr(std::min(whole.size(), kHashLength));
  if (!whole.starts_with(sha256_hex(text))) return std::nullopt;
  return text;
}

Fd Store::open_log(const std::string& key, bool afresh) {
  const fs::path entry = entry_path(kNotes, key);
  if (!use(entry)) {
    grew_ = true;
  } else if (afresh) {
    unlink(entry.c_str());
  }
  return Fd(checked(open(entry.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600),
                    "add to the cache"));
}

fs::path Store::put_folder(const std::string& key, const fs::path& draft) {
  fs::path entry = entry_path(kPrograms, key);
  seal_folder(draft);
  if (writeback_ == Writeback::kAtOnce) start_writeback(draft);
  publish(draft, entry);
  return entry;
}

std::optional<fs::path> Store::find_folder(const std::string& key) {
  fs::path entry = entry_path(kPrograms, key);
  if (!use(entry)) return std::nullopt;
  if (is_intact_folder(entry)) return entry;
  // Looked at again, since another process may have replaced it by now.
  const FileLock lock(lock_mutex_, lock_file_, LOCK_EX);
  if (is_intact_folder(entry)) return entry;
  std::ignore = open_unlocked(AT_FDCWD, entry);
  if (rename(entry.c_str(), draft_path().c_str()) < 0 && errno != ENOENT)
    throw_system_error("remove a damaged entry of the cache");
  return std::nullopt;
}

StoreUsage Store::usage() const {
  StoreUsage usage;
  for (const Entry& entry : list_entries(root_)) {
    const fs::path kind = entry.path.parent_path().filename();
    usage.size += entry.size;
    usage.programs += kind == kPrograms ? 1 : 0;
    usage.data_files += kind == kData ? 1 : 0;
  }
  return usage;
}

void Store::trim(Bytes size_limit) {
  std::vector<Entry> entries = list_entries(root_);
  Bytes size = 0;
  for (const Entry& entry : entries) size += entry.size;
  if (size <= size_limit) return;
  std::ranges::sort(entries, {}, &Entry::used);

  // Entries leave by renaming, so that a kill -9 cannot leave half of a folder in place.
  const TemporaryFolder bin(scratch());
  const FileLock lock(lock_mutex_, lock_file_, LOCK_EX);
  const auto oldest_lease = sweep_scratch_folders();
  for (const Entry& entry : entries) {
    if (size <= size_limit) break;
    std::error_code gone;
    if (last_use_of(entry.path) >= oldest_lease) continue;
    fs::rename(entry.path, bin.path() / std::to_string(drafts_++), gone);
    size -= entry.size;
  }
}

fs::path Store::entry_path(const char* kind, const std::string& key) const {
  return fmt::format("{}/{}/{}", root_.native(), kind, sha256_hex(salt_ + key));
}

bool Store::use(const fs::path& entry) {
  const FileLock lock(lock_mutex_, lock_file_, LOCK_SH);
  return mark_used(entry);
}

bool Store::holds(const Blob& blob) {
  const fs::path path = path_of(blob);
  return use(path) && is_intact_file(path, blob.hash, blob.size);
}

fs::path Store::draft_path() {
  return scratch() / std::to_string(drafts_++);
}

void Store::publish(const fs::path& draft, const fs::path& entry) {
  const FileLock lock(lock_mutex_, lock_file_, LOCK_SH);
  if (rename(draft.c_str(), entry.c_str()) < 0 && errno != ENOTEMPTY && errno != EEXIST) {
    throw_system_error("add to the cache");
  }
  if (!mark_used(entry)) throw_system_error("add to the cache");
  grew_ = true;
}

/// Removes what killed processes left, and returns when the oldest other open Store was opened.
std::chrono::nanoseconds Store::sweep_scratch_folders() {
  auto oldest = std::chrono::nanoseconds::max();
  for (const auto& folder : fs::directory_iterator(root_ / kScratch)) {
    if (scratch_ && folder.path() == scratch()) continue;
    if (!folder.path().filename().native().starts_with("judge-")) continue;
    const fs::path lease_path = folder.path() / kLease;
    const Fd lease(open(lease_path.c_str(), O_RDWR | O_CLOEXEC));
    if (!lease || flock(lease.get(), LOCK_EX | LOCK_NB) == 0) {
      remove_tree(folder.path());
    } else if (const auto opened = last_use_of(lease_path)) {
      oldest = std::min(oldest, *opened);
    }
  }
  return oldest;
}

}  // namespace judge

#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>

#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/units.hpp"

namespace judge {

/// A read-only file in the store, known by the SHA-256 of its content.
struct Blob {
  std::string hash;
  Bytes size = 0;
};

struct StoreUsage {
  Bytes size = 0;
  std::size_t programs = 0;
  std::size_t data_files = 0;
};

/// The cache on disk, which threads and processes may share.
///
/// An entry is written in a scratch folder and renamed into place, so nobody sees half of one.
/// Using an entry sets its change time. Trimming removes the least recently used entries,
/// but none used since a Store that is still open was opened: what a Store has handed out stays
/// until it is destroyed. Keys are SHA-256 hashes in hexadecimal. A damaged entry counts as
/// missing.
class Store {
 public:
  /// When new programs go to the disk. The kernel would collect hundreds of megabytes, and a
  /// database on that disk could commit nothing while they are written.
  enum class Writeback { kDeferred, kAtOnce };

  Store(const fs::path& folder, Bytes size_limit, Writeback writeback = Writeback::kDeferred);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  /// Trims to the size limit if anything was added.
  ~Store();

  /// Stores what `produce` writes to its sink. It may be called twice.
  Blob put(const Producer& produce);
  Blob put_text(std::string_view text);
  [[nodiscard]] fs::path path_of(const Blob& blob) const;

  /// Whether the blob is here and whole.
  [[nodiscard]] bool holds(const Blob& blob);

  /// Notes a result under its key.
  void remember(const std::string& key, std::string_view text);
  [[nodiscard]] std::optional<std::string> recall(const std::string& key);

  /// A file that only grows, open for reading and appending. With `afresh` it starts empty, and
  /// whoever has the old one open keeps that.
  [[nodiscard]] Fd open_log(const std::string& key, bool afresh);

  /// A place to prepare an entry or keep a file for a while.
  [[nodiscard]] const fs::path& scratch() const { return scratch_->path(); }

  /// Moves the finished `draft` into the store, unless someone else was quicker.
  fs::path put_folder(const std::string& key, const fs::path& draft);
  [[nodiscard]] std::optional<fs::path> find_folder(const std::string& key);

  [[nodiscard]] const fs::path& root() const { return root_; }
  [[nodiscard]] StoreUsage usage() const;

  /// Also removes what this Store has handed out.
  void trim(Bytes size_limit);

 private:
  /// Names are salted: under Landlock a program can tell whether a path exists, and could else try
  /// the hash of each answer that it can think of.
  [[nodiscard]] fs::path entry_path(const char* kind, const std::string& key) const;
  /// Marks an entry as used, if it exists.
  bool use(const fs::path& entry);
  [[nodiscard]] fs::path draft_path();
  void publish(const fs::path& draft, const fs::path& entry);
  std::chrono::nanoseconds sweep_scratch_folders();

  fs::path root_;
  std::string salt_;
  Bytes size_limit_;
  Writeback writeback_;
  Fd lock_file_;
  std::mutex lock_mutex_;  // threads share the one file lock
  std::optional<TemporaryFolder> scratch_;
  Fd lease_;
  std::atomic<std::size_t> drafts_ = 0;
  std::atomic<bool> grew_ = false;
};

}  // namespace judge

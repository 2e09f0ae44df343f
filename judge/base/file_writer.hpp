#pragma once

// All that is written for the user goes through here.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace judge {

/// Writes FOLDER/NAME so that it holds either the old content or all of the new, and keeps its
/// mode. The user named `folder`; below it no link is followed. Missing folders are made. Throws
/// InputError if a link or anything else but a file is in the way.
void replace_file(const fs::path& folder, const fs::path& name, const Producer& produce);
void replace_file(const fs::path& path, std::string_view content);

struct OutputFile {
  fs::path name;
  Producer produce;
  std::string hash;  // SHA-256 of the content; needed for update_folder()

  [[nodiscard]] static OutputFile of_text(const fs::path& name, std::string text);
};

/// Writes one command's results, and keeps them from destroying or shadowing its inputs. A refusal
/// is an InputError, and leaves nothing changed.
class FileWriter {
 public:
  /// Is given a real path.
  using PathTest = std::function<bool(const fs::path&)>;

  enum class Stale { kKeep, kRemove };

  void protect(const fs::path& input);

  /// For a package, which also takes files by their names alone. `reload` reads it again and says
  /// which files it takes then, or throws InputError.
  void protect_package(PathTest is_input, std::function<PathTest()> reload);

  /// Throws what write() would for a file that is in the way.
  void require_replaceable(const fs::path& path) const;

  /// Replaces a file that the user named.
  void write(const fs::path& path, const Producer& produce) const;

  /// Writes into a folder that may hold other files too. It replaces and removes only those that it
  /// wrote there for the same `purpose` and that are unchanged, by a list that it keeps there.
  void update_folder(const fs::path& folder, const std::string& purpose,
                     const std::vector<OutputFile>& files, Stale stale) const;

  /// Throws if update_folder() would refuse to give these files new content.
  void require_updatable(const fs::path& folder, const std::string& purpose,
                         const std::vector<fs::path>& names) const;

  /// Throws if these new files have become part of a protected package, or have spoilt it.
  void require_harmless(const std::vector<fs::path>& created) const;

 private:
  [[nodiscard]] bool is_input(const fs::path& path) const;
  void require_replaceable(const fs::path& folder, const fs::path& name) const;
  void write_files(const fs::path& folder, const std::vector<const OutputFile*>& files) const;

  std::vector<PathTest> inputs_;
  std::vector<std::function<PathTest()>> reloads_;
};

/// Changes a problem's own files on purpose, and puts all back unless it is committed.
class FileTransaction {
 public:
  FileTransaction() = default;
  FileTransaction(const FileTransaction&) = delete;
  FileTransaction& operator=(const FileTransaction&) = delete;
  ~FileTransaction() { roll_back_to(0); }

  void write(const fs::path& folder, const fs::path& name, const Producer& produce);
  void write(const fs::path& folder, const fs::path& name, std::string_view content);

  [[nodiscard]] std::size_t savepoint() const { return undo_.size(); }
  void roll_back_to(std::size_t savepoint) noexcept;
  void commit() { undo_.clear(); }

 private:
  std::vector<std::function<void()>> undo_;
};

}  // namespace judge

#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "base/fd.hpp"
#include "base/units.hpp"

namespace judge {

namespace fs = std::filesystem;

/// Opens a file of the judge's own. Throws JudgeError.
[[nodiscard]] Fd open_file(const fs::path& path);

/// Opens a regular file that the user named. Throws InputError.
[[nodiscard]] Fd open_user_file(const fs::path& path);

/// The bytes of a regular file that the user named. Throws InputError, also beyond `most` bytes.
[[nodiscard]] std::string read_user_file(const fs::path& path, Bytes most);

/// Creates or empties a file, with exactly this mode whatever the umask is.
[[nodiscard]] Fd create_file(const fs::path& path, mode_t mode);

/// Creates a folder and its parents. The new ones can be read by everyone.
void create_readable_folders(const fs::path& path);

/// Writes a file for the user so that it holds either the old content or all of the new.
void replace_file(const fs::path& path, std::string_view content);
void replace_file(const fs::path& path, const Producer& produce);

/// Whether `path` is `folder` or lies below it, judged by the text alone.
[[nodiscard]] bool is_within(const fs::path& path, const fs::path& folder);

/// Whether `path` really leads to `fence` or below it, through any links. `fence` must be free of
/// links itself; an empty one lets everything pass.
[[nodiscard]] bool is_fenced_in(const fs::path& path, const fs::path& fence);

/// Whether archivers and editors leave a file or folder of this name: .git, __MACOSX, Thumbs.db.
[[nodiscard]] bool is_litter(const fs::path& name);

/// A new folder with a random name, removed with all its content on destruction.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const fs::path& parent);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace judge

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

/// Whether there is anything of this name, if only a broken link.
[[nodiscard]] bool is_there(const fs::path& path);
[[nodiscard]] bool is_folder(const fs::path& path);

/// Absolute, and free of links as far as it exists. Empty if its links form a loop.
[[nodiscard]] fs::path real_path(const fs::path& path);

/// Whether `path` is `folder` or lies below it, judged by the text alone.
[[nodiscard]] bool is_within(const fs::path& path, const fs::path& folder);

/// Whether archivers and editors leave a file or folder of this name: .git, __MACOSX, Thumbs.db.
[[nodiscard]] bool is_junk(const fs::path& name);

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

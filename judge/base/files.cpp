#include "base/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/folder_tree.hpp"

namespace judge {
namespace {

[[noreturn]] void throw_path_error(std::string_view verb, const fs::path& path, int code = errno) {
  throw_system_error(fmt::format("{} {}", verb, path.string()), code);
}

}  // namespace

Fd open_file(const fs::path& path) {
  Fd file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw_path_error("open", path);
  return file;
}

Fd open_user_file(const fs::path& path) {
  // Without O_NONBLOCK a named pipe would hold us here for ever.
  Fd file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (!file || fstat(file.get(), &status) < 0) {
    const std::string reason = std::generic_category().message(errno);
    throw InputError(fmt::format("cannot read {}: {}", path.string(), reason));
  }
  if (!S_ISREG(status.st_mode)) {
    throw InputError(fmt::format("cannot read {}: it is not a regular file", path.string()));
  }
  return file;
}

std::string read_user_file(const fs::path& path, Bytes most) {
  const Fd file = open_user_file(path);
  if (size_of(file) > most) {
    throw InputError(
        fmt::format("{} is larger than the limit of {}", path.string(), format_size(most)));
  }
  return read_whole(file);
}

Fd create_file(const fs::path& path, mode_t mode) {
  Fd file(open(path.c_str(), O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, mode));
  if (!file || fchmod(file.get(), mode) < 0) throw_path_error("create", path);
  return file;
}

void create_readable_folders(const fs::path& path) {
  if (path.empty() || fs::is_directory(path)) return;
  create_readable_folders(path.parent_path());
  if (mkdir(path.c_str(), 0755) < 0) {
    if (errno == EEXIST) return;
    throw_path_error("create", path);
  }
  if (chmod(path.c_str(), 0755) < 0) throw_path_error("create", path);
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  fs::path real = fs::weakly_canonical(fs::absolute(path.empty() ? "." : path), error);
  // What follows a name that is missing is only tidied, and can then lead through a link.
  if (std::find(path.begin(), path.end(), "..") != path.end() && !error)
    real = fs::weakly_canonical(real, error);
  return real.has_filename() ? real : real.parent_path();
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

bool is_junk(const fs::path& name) {
  const std::string& text = name.native();
  return text.starts_with('.') || text.ends_with('~') || text == "__MACOSX" ||
         text == "__pycache__" || text == "Thumbs.db" || text == "desktop.ini";
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  std::string name = parent / "judge-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw_path_error("create a folder in", parent);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  remove_tree(path_);
}

}  // namespace judge

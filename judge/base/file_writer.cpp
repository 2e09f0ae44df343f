#include "base/file_writer.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <random>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr auto kListName = ".judge-written";
constexpr Bytes kLargestList = 256 * kMiB;

[[noreturn]] void refuse_to_write(const fs::path& path, const std::string& reason) {
  throw InputError(fmt::format("cannot write {}: {}", path.string(), reason));
}

/// What keeps a file from being written there, if anything does.
std::optional<std::string> find_obstacle(const fs::path& folder, const fs::path& name) {
  fs::path path = folder;
  for (auto part = name.begin(); part != name.end();) {
    path /= *part;
    const bool is_last = ++part == name.end();
    std::error_code missing;
    const fs::file_status status = fs::symlink_status(path, missing);
    if (fs::is_symlink(status))
      return path.string() + " is a link, which judge does not write through; remove it";
    if (fs::exists(status) && !(is_last ? fs::is_regular_file(status) : fs::is_directory(status)))
      return fmt::format("{} is not a {}; remove it", path.string(), is_last ? "file" : "folder");
  }
  return std::nullopt;
}

/// Opens the folder of FOLDER/NAME step by step, so that a link that appears meanwhile fails too.
Fd open_parent(const fs::path& folder, const fs::path& name, const std::string& action) {
  constexpr int kFlags = O_PATH | O_DIRECTORY | O_CLOEXEC;
  std::error_code told_below;
  fs::create_directories(folder, told_below);
  Fd parent(checked(open(folder.empty() ? "." : folder.c_str(), kFlags), action));
  for (const fs::path& part : name.parent_path()) {
    if (mkdirat(parent.get(), part.c_str(), 0777) < 0 && errno != EEXIST)
      throw_system_error(action);
    parent = Fd(checked(openat(parent.get(), part.c_str(), kFlags | O_NOFOLLOW), action));
  }
  return parent;
}

/// What was written into a folder: the hash of each file, by purpose and name.
class WrittenList {
 public:
  using Hashes = std::map<fs::path, std::string>;

  explicit WrittenList(const fs::path& folder) : folder_(folder) {
    if (const auto obstacle = find_obstacle(folder, kListName))
      refuse_to_write(folder / kListName, *obstacle);
    if (!is_there(folder / kListName)) return;
    for (const std::string& line : split(read_user_file(folder / kListName, kLargestList), '\n')) {
      const std::vector<std::string> words = split(line, ' ');
      if (words.size() < 3) continue;
      const fs::path name = line.substr(words[0].size() + words[1].size() + 2);
      // The list may have come with a download.
      if (name.is_relative() && std::find(name.begin(), name.end(), "..") == name.end())
        entries_[words[0]][name] = words[1];
    }
  }

  [[nodiscard]] Hashes& of(const std::string& purpose) { return entries_[purpose]; }

  void save() const {
    std::string text;
    for (const auto& [purpose, hashes] : entries_) {
      for (const auto& [name, hash] : hashes)
        text += fmt::format("{} {} {}\n", purpose, hash, name.string());
    }
    if (!text.empty() || is_there(folder_ / kListName)) replace_file(folder_ / kListName, text);
  }

 private:
  fs::path folder_;
  std::map<std::string, Hashes> entries_;
};

/// Empty unless it is a file that no link leads to.
std::string hash_on_disk(const fs::path& folder, const fs::path& name) {
  if (find_obstacle(folder, name) || !is_there(folder / name)) return "";
  return sha256_hex(open_user_file(folder / name));
}

void require_own(const fs::path& path, const std::string& present, const std::string& listed) {
  if (present.empty() || present == listed) return;
  refuse_to_write(path,
                  "another file has that name, or it was changed since judge wrote it; remove it, "
                  "or give another folder");
}

void remove_with_empty_folders(const fs::path& folder, fs::path name) {
  std::error_code is_not_empty;
  while (!name.empty() && fs::remove(folder / name, is_not_empty)) name = name.parent_path();
}

}  // namespace

void replace_file(const fs::path& folder, const fs::path& name, const Producer& produce) {
  const fs::path path = folder / name;
  if (const auto obstacle = find_obstacle(folder, name)) refuse_to_write(path, *obstacle);
  const std::string action = "write " + path.string();
  const Fd parent = open_parent(folder, name, action);
  struct stat old {};
  const bool exists =
      fstatat(parent.get(), name.filename().c_str(), &old, AT_SYMLINK_NOFOLLOW) == 0;
  const std::string draft = fmt::format(".judge-{:08x}~", std::random_device()());
  const Fd file(checked(openat(parent.get(), draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                               exists ? 0600 : 0666),
                        action));
  try {
    produce([&](std::string_view chunk) { write_all(file, chunk, path.native()); });
    if (exists) {
      // Only root can keep another's file theirs, but a group's member can keep it the group's.
      if (fchown(file.get(), old.st_uid, old.st_gid) < 0)
        std::ignore = fchown(file.get(), static_cast<uid_t>(-1), old.st_gid);
      // File systems without modes refuse this, and then there is none to keep.
      std::ignore = fchmod(file.get(), old.st_mode & 0777);
      checked(fsync(file.get()), action);
    }
    checked(renameat(parent.get(), draft.c_str(), parent.get(), name.filename().c_str()), action);
  } catch (...) {
    unlinkat(parent.get(), draft.c_str(), 0);
    throw;
  }
}

void replace_file(const fs::path& path, std::string_view content) {
  replace_file(path.parent_path(), path.filename(), [&](const ChunkSink& sink) { sink(content); });
}

OutputFile OutputFile::of_text(const fs::path& name, std::string text) {
  std::string hash = sha256_hex(text);
  return {name, [text = std::move(text)](const ChunkSink& sink) { sink(text); }, std::move(hash)};
}

void FileWriter::protect(const fs::path& input) {
  inputs_.emplace_back([real = real_path(input)](const fs::path& path) { return path == real; });
}

void FileWriter::protect_package(PathTest is_input, std::function<PathTest()> reload) {
  inputs_.push_back(std::move(is_input));
  reloads_.push_back(std::move(reload));
}

bool FileWriter::is_input(const fs::path& path) const {
  const fs::path real = real_path(path);
  return std::ranges::any_of(inputs_, [&](const PathTest& test) { return test(real); });
}

void FileWriter::require_replaceable(const fs::path& folder, const fs::path& name) const {
  const fs::path path = folder / name;
  if (const auto obstacle = find_obstacle(folder, name)) refuse_to_write(path, *obstacle);
  if (is_there(path) && is_input(path))
    refuse_to_write(path, "it is an input of this command; give another name");
}

void FileWriter::require_replaceable(const fs::path& path) const {
  require_replaceable(path.parent_path(), path.filename());
}

void FileWriter::require_harmless(const std::vector<fs::path>& created) const {
  if (created.empty()) return;
  for (const auto& reload : reloads_) {
    PathTest is_taken;
    try {
      is_taken = reload();
    } catch (const InputError& error) {
      refuse_to_write(created[0], fmt::format("the problem would not load with it ({}); write "
                                              "outside the problem's folder",
                                              error.what()));
    }
    for (const fs::path& path : created) {
      if (is_taken(real_path(path)))
        refuse_to_write(path,
                        "the problem would take it for one of its own files; write elsewhere");
    }
  }
}

/// Only a new file can shadow another, so those come first, while they can still be taken back.
void FileWriter::write_files(const fs::path& folder,
                             const std::vector<const OutputFile*>& files) const {
  FileTransaction transaction;
  std::vector<fs::path> created;
  std::vector<const OutputFile*> existing;
  for (const OutputFile* file : files) {
    throw_if_interrupted();
    if (is_there(folder / file->name)) {
      existing.push_back(file);
    } else {
      transaction.write(folder, file->name, file->produce);
      created.push_back(folder / file->name);
    }
  }
  require_harmless(created);
  for (const OutputFile* file : existing) replace_file(folder, file->name, file->produce);
  transaction.commit();
}

void FileWriter::write(const fs::path& path, const Producer& produce) const {
  require_replaceable(path);
  const OutputFile file{path.filename(), produce};
  write_files(path.parent_path(), {&file});
}

void FileWriter::require_updatable(const fs::path& folder, const std::string& purpose,
                                   const std::vector<fs::path>& names) const {
  WrittenList list(folder);
  for (const fs::path& name : names) {
    require_replaceable(folder, name);
    require_own(folder / name, hash_on_disk(folder, name), list.of(purpose)[name]);
  }
}

void FileWriter::update_folder(const fs::path& folder, const std::string& purpose,
                               const std::vector<OutputFile>& files, Stale stale) const {
  WrittenList list(folder);
  WrittenList::Hashes& written = list.of(purpose);
  WrittenList::Hashes left = written;
  std::vector<const OutputFile*> changed;
  for (const OutputFile& file : files) {
    const std::string present = hash_on_disk(folder, file.name);
    const auto listed = left.extract(file.name);
    // A file of the user's that is right already stays the user's.
    if (listed || present != file.hash) written[file.name] = file.hash;
    if (present == file.hash) continue;
    require_replaceable(folder, file.name);
    require_own(folder / file.name, present, listed ? listed.mapped() : "");
    changed.push_back(&file);
  }
  write_files(folder, changed);
  for (const auto& [name, hash] : stale == Stale::kRemove ? left : WrittenList::Hashes()) {
    if (hash_on_disk(folder, name) == hash && !is_input(folder / name))
      remove_with_empty_folders(folder, name);
    written.erase(name);
  }
  list.save();
}

void FileTransaction::write(const fs::path& folder, const fs::path& name, const Producer& produce) {
  const fs::path path = folder / name;
  if (const auto obstacle = find_obstacle(folder, name)) refuse_to_write(path, *obstacle);
  if (is_there(path)) {
    undo_.emplace_back(
        [path, before = read_whole(open_user_file(path))] { replace_file(path, before); });
  }
  const std::size_t start = undo_.size();
  for (fs::path made = path; !made.empty() && !is_there(made); made = made.parent_path())
    undo_.emplace_back([made] { fs::remove(made); });
  std::reverse(undo_.begin() + static_cast<std::ptrdiff_t>(start), undo_.end());
  replace_file(folder, name, produce);
}

void FileTransaction::write(const fs::path& folder, const fs::path& name,
                            std::string_view content) {
  write(folder, name, Producer([&](const ChunkSink& sink) { sink(content); }));
}

void FileTransaction::roll_back_to(std::size_t savepoint) noexcept {
  for (; undo_.size() > savepoint; undo_.pop_back()) {
    try {
      undo_.back()();
    } catch (const std::exception&) {
      continue;  // the error that led here says more
    }
  }
}

}  // namespace judge

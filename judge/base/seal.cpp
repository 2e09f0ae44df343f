#include "base/seal.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/folder_tree.hpp"
#include "base/hash.hpp"

namespace judge {
namespace {

constexpr Bytes kLargestAlwaysHashed = kMiB;
constexpr time_t kSealDate = 1'000'000'000;
/// Beside the files of an unpacked archive, so it is hidden and has no name that a problem would.
constexpr auto kSealName = ".judge-seal";

void add_tree(Hasher& hasher, const Fd& folder, std::string_view left_out) {
  std::vector<std::string> names = names_in(folder);
  std::ranges::sort(names);
  for (const std::string& name : names) {
    if (name == left_out) continue;
    struct stat status {};
    checked(fstatat(folder.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW), "read the cache");
    const Fd entry(
        openat(folder.get(), name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    hasher.add_field(fmt::format("{} {}", name, status.st_mode));
    if (S_ISDIR(status.st_mode)) {
      add_tree(hasher, entry, "");
    } else if (entry && static_cast<Bytes>(status.st_size) <= kLargestAlwaysHashed) {
      hasher.add_content(entry);
    } else {
      hasher.add_field(
          fmt::format("{} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec));
    }
    hasher.add_field("end");
  }
}

std::string digest_of_tree(const fs::path& folder) {
  Hasher hasher;
  add_tree(hasher, open_file(folder), kSealName);
  return hasher.finish_hex();
}

}  // namespace

void seal_file(const Fd& file) {
  constexpr std::array<timespec, 2> kTimes{{{0, UTIME_OMIT}, {kSealDate, 0}}};
  checked(futimens(file.get(), kTimes.data()), "add to the cache");
}

bool is_intact_file(const fs::path& path, const std::string& hash, Bytes size) {
  const Fd file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  struct stat status {};
  if (fstat(file.get(), &status) < 0 || !S_ISREG(status.st_mode) ||
      (status.st_mode & S_IROTH) == 0 || static_cast<Bytes>(status.st_size) != size) {
    return false;
  }
  if (size > kLargestAlwaysHashed && status.st_mtim.tv_sec == kSealDate) return true;
  return sha256_hex(file) == hash;
}

void seal_folder(const fs::path& folder) {
  const std::string digest = digest_of_tree(folder);
  write_all(create_file(folder / kSealName, 0444), digest, "to the cache");
}

bool is_intact_folder(const fs::path& folder) {
  try {
    return read_start(open_file(folder / kSealName), kKiB) == digest_of_tree(folder);
  } catch (const JudgeError&) {
    return false;
  }
}

}  // namespace judge

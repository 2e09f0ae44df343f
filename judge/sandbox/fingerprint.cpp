#include "sandbox/fingerprint.hpp"

#include <sys/stat.h>

#include "base/error.hpp"

namespace judge::sandbox {

Fingerprint fingerprint_of(const Fd& folder) {
  struct stat status {};
  checked(fstat(folder.get(), &status), "examine the work folder");
  const auto nanoseconds = [](const timespec& time) {
    return static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec;
  };
  return {status.st_mode,
          status.st_gid,
          status.st_nlink,
          nanoseconds(status.st_atim),
          nanoseconds(status.st_mtim),
          nanoseconds(status.st_ctim)};
}

Fingerprint first_fingerprint_of(const Fd& folder) {
  constexpr std::array<timespec, 2> kTimes{};
  checked(futimens(folder.get(), kTimes.data()), "date the work folder");
  return fingerprint_of(folder);
}

}  // namespace judge::sandbox

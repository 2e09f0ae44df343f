#include "sandbox/broker.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>

#include <fmt/core.h>

#include "base/files.hpp"

namespace judge::sandbox {
namespace {

constexpr long kLetThrough = LONG_MIN;

std::string link_to(const Fd& file) {
  return fmt::format("/proc/self/fd/{}", file.get());
}

fs::path place_of(const Fd& file) {
  std::error_code too_long;
  return fs::read_symlink(link_to(file), too_long);
}

/// The thread that made a call.
class CallingThread {
 public:
  CallingThread(unsigned thread, const Fd& work_folder)
      : folder_(fmt::format("/proc/{}", thread)), work_(place_of(work_folder)) {}

  [[nodiscard]] long change_mode(int base, std::uint64_t path, std::uint64_t mode) const {
    return change(base, path, 0, [&](const char* file) {
      return chmod(file, (mode & ACCESSPERMS) | S_IRUSR);  // see the filter for why it is readable
    });
  }

  [[nodiscard]] long change_times(int base, std::uint64_t path, std::uint64_t address,
                                  std::uint64_t flags) const {
    std::array<timespec, 2> times{{{0, UTIME_NOW}, {0, UTIME_NOW}}};
    if (address != 0 && !copy_in(address, times.data(), sizeof times)) return -EFAULT;
    return change(base, path, (flags & AT_SYMLINK_NOFOLLOW) != 0 ? O_NOFOLLOW : 0,
                  [&](const char* file) { return utimensat(AT_FDCWD, file, times.data(), 0); });
  }

  [[nodiscard]] long change_size(std::uint64_t path, std::uint64_t size) const {
    // The helper has no limit on a file's size, so it only makes one shorter.
    return change(AT_FDCWD, path, 0, [&](const char* file) {
      std::error_code error;
      const bool is_longer = size > fs::file_size(file, error);
      errno = EPERM;
      return is_longer ? -1 : truncate(file, static_cast<off_t>(size));
    });
  }

 private:
  bool copy_in(std::uint64_t address, void* buffer, std::size_t size) const {
    const Fd memory(open((folder_ + "/mem").c_str(), O_RDONLY | O_CLOEXEC));
    return pread(memory.get(), buffer, size, static_cast<off_t>(address)) > 0;
  }

  /// With no `path`, the file is `base` itself.
  long change(int base, std::uint64_t path, int flags, const auto& action) const {
    std::array<char, PATH_MAX + 1> name{};
    if (path != 0 && !copy_in(path, name.data(), PATH_MAX)) return -EPERM;
    std::string whole = folder_ + (base == AT_FDCWD ? "/cwd" : fmt::format("/fd/{}", base));
    if (name[0] != '\0') whole = fs::path(whole) / name.data();
    const Fd file(open(whole.c_str(), O_PATH | O_CLOEXEC | (name[0] != '\0' ? flags : 0)));
    if (!file) return -errno;
    const fs::path place = place_of(file);
    if (place.empty() || !is_within(place, work_)) return -EPERM;
    // The folder itself stays as it is, so that its date shows whether it was used.
    if (place == work_) return 0;
    return action(link_to(file).c_str()) < 0 ? -errno : 0;
  }

  std::string folder_;
  fs::path work_;
};

}  // namespace

Broker::Broker(Fd listener, const ProcessTree& processes, const Fd& work_folder,
               unsigned most_threads)
    : listener_(std::move(listener)),
      processes_(processes),
      work_folder_(work_folder),
      most_threads_(most_threads) {}

void Broker::answer_one() const {
  seccomp_notif call{};
  if (ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_RECV, &call) < 0) return;  // it was withdrawn
  const long result = decide(call);
  seccomp_notif_resp answer{.id = call.id};
  if (result == kLetThrough) {
    answer.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  } else if (result < 0) {
    answer.error = static_cast<int>(result);
  } else {
    answer.val = result;
  }
  ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_SEND, &answer);
}

long Broker::decide(const seccomp_notif& call) const {
  const auto& arguments = call.data.args;
  const auto first = static_cast<int>(arguments[0]);
  const auto caller = [&] { return CallingThread(call.pid, work_folder_); };
  switch (call.data.nr) {
    case SYS_clone:
      return processes_.count_threads() < most_threads_ ? kLetThrough : -EAGAIN;
    case SYS_kill:
    case SYS_tkill:
    case SYS_tgkill:
      // 0 is its own process group, and a number below that the group of that leader.
      return first == 0 || processes_.has_thread(std::labs(first)) ? kLetThrough : -ESRCH;
    case SYS_fchmod:
      return caller().change_mode(first, 0, arguments[1]);
    case SYS_fchmodat:
      return caller().change_mode(first, arguments[1], arguments[2]);
    case SYS_utimensat:
      return caller().change_times(first, arguments[1], arguments[2], arguments[3]);
    case SYS_truncate:
      return caller().change_size(arguments[0], arguments[1]);
    case SYS_openat:
      return create_unnamed_file(call, arguments[2]);
#ifdef SYS_open
    case SYS_open:
      return create_unnamed_file(call, arguments[1]);
    case SYS_chmod:
      return caller().change_mode(AT_FDCWD, arguments[0], arguments[1]);
#endif
    default:
      return -EPERM;
  }
}

/// The C library's tmpfile() asks for /tmp whatever TMPDIR says, and gets the work folder.
long Broker::create_unnamed_file(const seccomp_notif& call, std::uint64_t flags) const {
  std::string name = link_to(work_folder_) + "/unnamed-XXXXXX";
  const Fd file(mkostemp(name.data(), O_CLOEXEC));
  if (!file) return -errno;
  unlink(name.c_str());
  seccomp_notif_addfd gift{.id = call.id,
                           .srcfd = static_cast<unsigned>(file.get()),
                           .newfd_flags = static_cast<unsigned>(flags & O_CLOEXEC)};
  const int given = ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_ADDFD, &gift);
  return given < 0 ? -errno : given;
}

}  // namespace judge::sandbox

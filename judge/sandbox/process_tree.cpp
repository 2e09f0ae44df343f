#include "sandbox/process_tree.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include <fmt/core.h>

#include "base/text.hpp"

namespace judge {
namespace {

/// The words of a file of /proc as numbers, with 0 for any other word and for missing ones.
std::vector<std::uint64_t> numbers_in(std::string_view text, std::size_t at_least) {
  std::vector<std::uint64_t> numbers;
  for (const std::string& word : split(trim(text), ' ')) {
    if (!word.empty()) numbers.push_back(std::strtoull(word.c_str(), nullptr, 10));
  }
  numbers.resize(std::max(numbers.size(), at_least));
  return numbers;
}

Duration cpu_time_of(pid_t process) {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) < 0) return {};
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
}

/// The time of the children that a process has reaped, from its `stat` file.
Duration reaped_cpu_time(const std::string& status) {
  // The name, which ends at the last bracket, may hold anything.
  const auto fields = numbers_in(status.substr(status.rfind(')') + 1), 15);
  return Duration((fields[13] + fields[14]) * 1'000'000 / sysconf(_SC_CLK_TCK));
}

}  // namespace

Sample ProcessTree::sample() const {
  const Bytes page = getpagesize();
  Sample sample;
  for (const pid_t process : members()) {
    sample.cpu += cpu_time_of(process);
    if (!is_alone_) sample.cpu += reaped_cpu_time(read(fmt::format("{}/stat", process)));
    auto pages = numbers_in(read(fmt::format("{}/statm", process)), 3);
    if (pages[0] == 0) {
      // Once the first thread has exited, only the others show the memory.
      for (const std::string& file : thread_files(process, "statm")) {
        pages = std::max(pages, numbers_in(read(file), 3));
      }
    }
    sample.resident += pages[1] * page;
    sample.anonymous += (pages[1] - std::min(pages[1], pages[2])) * page;
  }
  return sample;
}

Duration ProcessTree::time_waiting_for_core() const {
  std::uint64_t nanoseconds = 0;
  for (const pid_t process : members()) {
    for (const std::string& file : thread_files(process, "schedstat")) {
      nanoseconds = std::max(nanoseconds, numbers_in(read(file), 2)[1]);
    }
  }
  return Duration(nanoseconds / 1000);
}

bool ProcessTree::has_hung_up() const {
  struct stat link {};
  if (fstatat(proc_.get(), fmt::format("{}/fd/1", main_).c_str(), &link, AT_SYMLINK_NOFOLLOW) ==
          0 ||
      errno != ENOENT)
    return false;
  // A process that is exiting closes it too.
  constexpr std::uint64_t kExiting = 0x4;
  const std::string status = read(fmt::format("{}/stat", main_));
  const std::string fields = status.substr(status.rfind(')') + 1);
  return fields.starts_with(" S") && (numbers_in(fields, 7)[6] & kExiting) == 0;
}

int ProcessTree::end(rusage& usage) const {
  int main_status = 0;
  while (true) {
    if (getpid() == 1 && !is_alone_) {
      kill(-1, SIGKILL);  // reaches this PID namespace only, and no fork can outrun it
    } else {
      for (const pid_t process : members()) kill(process, SIGKILL);
    }
    int status = 0;
    rusage reaped{};
    const pid_t process = wait4(-1, &status, __WALL, &reaped);
    if (process < 0) return main_status;
    timeradd(&usage.ru_utime, &reaped.ru_utime, &usage.ru_utime);
    timeradd(&usage.ru_stime, &reaped.ru_stime, &usage.ru_stime);
    usage.ru_maxrss = std::max(usage.ru_maxrss, reaped.ru_maxrss);
    usage.ru_minflt += reaped.ru_minflt;
    if (process == main_) main_status = status;
    if (is_alone_) return main_status;
  }
}

std::vector<pid_t> ProcessTree::members() const {
  if (is_alone_) return {main_};
  std::vector<pid_t> family{getpid()};
  for (std::size_t i = 0; i < family.size(); ++i) {
    for (const std::string& file : thread_files(family[i], "children")) {
      for (const auto child : numbers_in(read(file), 0))
        family.push_back(static_cast<pid_t>(child));
    }
  }
  family.erase(family.begin());
  return family;
}

std::vector<std::string> ProcessTree::thread_files(pid_t process, const char* name) const {
  const std::string folder = fmt::format("{}/task", process);
  const int descriptor = openat(proc_.get(), folder.c_str(), O_RDONLY | O_CLOEXEC);
  DIR* threads = descriptor < 0 ? nullptr : fdopendir(descriptor);
  if (threads == nullptr) return {};
  std::vector<std::string> files;
  while (const dirent* thread = readdir(threads)) {
    if (!is_digit(thread->d_name[0])) continue;
    files.push_back(fmt::format("{}/{}/{}", folder, &thread->d_name[0], name));
  }
  closedir(threads);
  return files;
}

/// Empty if the process has gone meanwhile.
std::string ProcessTree::read(const std::string& path) const {
  const Fd file(openat(proc_.get(), path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text(4096, '\0');
  text.resize(std::max<ssize_t>(::read(file.get(), text.data(), text.size()), 0));
  return text;
}

}  // namespace judge

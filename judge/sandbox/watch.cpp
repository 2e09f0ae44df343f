#include "sandbox/watch.hpp"

#include <poll.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"

namespace judge::sandbox {
namespace {

constexpr std::chrono::milliseconds kSampleInterval{10};
/// A run may go on for this long past its limit, to show whether it was nearly done.
constexpr std::chrono::milliseconds kGrace{20};
constexpr std::size_t kErrorTail = 16 * kKiB;

Duration to_duration(const timeval& time) {
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec);
}

Bytes space_taken_by(const Fd& file) {
  struct stat status {};
  return fstat(file.get(), &status) == 0 ? status.st_blocks * 512 : 0;
}

}  // namespace

Watch::Watch(const Subject& subject)
    : subject_(subject),
      run_(subject.run),
      limits_(run_.request.limits),
      input_size_(size_of(run_.input)) {}

bool Watch::wait(pid_t program, int judge_socket) {
  const Fd exited(
      static_cast<int>(checked(syscall(SYS_pidfd_open, program, 0), "watch a process")));
  const std::optional<Broker>& broker = subject_.broker;
  std::array<pollfd, 5> events{{{exited.get(), POLLIN, 0},
                                {subject_.errors.get(), POLLIN, 0},
                                {judge_socket, POLLIN, 0},
                                {run_.stop.get(), POLLIN, 0},
                                {broker ? broker->descriptor() : -1, POLLIN, 0}}};
  Clock::time_point last_sample = subject_.start;
  while (!result_.exceeded) {
    const auto pause =
        std::chrono::ceil<std::chrono::milliseconds>(last_sample + kSampleInterval - Clock::now());
    poll(events.data(), events.size(), static_cast<int>(std::max<long>(pause.count(), 0)));
    const Clock::time_point now = Clock::now();
    result_.wall = std::chrono::duration_cast<Duration>(now - subject_.start);
    if (events[2].revents != 0) return false;
    if (events[0].revents != 0 || events[3].revents != 0) break;
    if (events[1].revents != 0) read_errors();
    if (broker && (events[4].revents & POLLIN) != 0) broker->answer_one();
    if ((events[4].revents & POLLHUP) != 0) events[4].fd = -1;
    if (now < last_sample + kSampleInterval) continue;
    take_sample(std::chrono::duration_cast<Duration>(now - std::exchange(last_sample, now)));
  }
  count_files_and_threads(broker && run_.request.may_fork ? subject_.processes.count_threads() : 0);
  if (run_.stop || result_.wall > kSampleInterval) note_waiting();
  return true;
}

RunResult Watch::conclude(int status, const rusage& usage) {
  while (read_errors()) {
  }
  std::string& tail = result_.error_tail;
  tail.erase(0, tail.size() - std::min(tail.size(), kErrorTail));
  result_.exit =
      WIFSIGNALED(status) ? Exit{.signal = WTERMSIG(status)} : Exit{.code = WEXITSTATUS(status)};
  Duration cpu = to_duration(usage.ru_utime) + to_duration(usage.ru_stime);
  if (const auto& cgroup = subject_.cgroup) {
    cpu = std::max(cpu, cgroup->cpu());
    if (cgroup->ran_out_of_memory()) {
      result_.exceeded = Limit::kMemory;
      result_.peak_memory = std::max(result_.peak_memory, limits_.memory);
    }
  }
  Bytes peak = usage.ru_maxrss * kKiB;
  // Under a limit smaller than the helper, only the samples can tell.
  if (peak > limits_.memory && peak <= subject_.processes.inherited_peak()) peak = limits_.memory;
  // Each page of its own cost the program a fault, while one fault maps many pages of a file.
  note_usage(cpu, peak, usage.ru_minflt * getpagesize());
  if (!result_.exceeded && result_.cpu > limits_.cpu) result_.exceeded = Limit::kCpu;
  if (was_starved_) {
    throw JudgeError("the machine is too busy to time a program; stop other work, or lower -j");
  }
  return std::move(result_);
}

bool Watch::read_errors() {
  std::array<char, 64 * 1024> buffer;
  const ssize_t count = read(subject_.errors.get(), buffer.data(), buffer.size());
  if (count <= 0) return false;
  const std::string_view chunk(buffer.data(), count);
  if (run_.error_copy) try_write(run_.error_copy.get(), chunk);
  std::string& tail = result_.error_tail;
  if (tail.size() > 2 * kErrorTail) tail.erase(0, tail.size() - kErrorTail);
  tail += chunk.substr(chunk.size() - std::min(chunk.size(), kErrorTail));
  return true;
}

void Watch::take_sample(Duration since_last) {
  const Sample sample = subject_.processes.sample();
  if (sample.wants_a_core && run_.request.may_fork) wanted_a_core_ += since_last;
  const Duration cpu = subject_.cgroup ? subject_.cgroup->cpu() : sample.cpu;
  // These figures are rougher, so they count only where they decide.
  if (const Bytes held = memory_out_of_sight(sample); held > limits_.memory)
    note_usage(cpu, held, held);
  note_usage(cpu, sample.resident, sample.anonymous);
  count_files_and_threads(sample.threads);
  if (run_.hang_up && run_.output && subject_.processes.has_hung_up()) {
    run_.output = {};
    try_write(run_.hang_up.get(), "x");
  }
  if (result_.exceeded || result_.wall <= limits_.wall) return;
  // Waiting for a core is the machine's fault, so it does not count.
  note_waiting();
  const bool has_idled = result_.wall - result_.waited > limits_.wall;
  was_starved_ = !has_idled && result_.wall > kMostWallLimits * limits_.wall;
  if (has_idled || was_starved_) result_.exceeded = Limit::kWall;
}

/// The run's memory, with what resident memory does not show.
Bytes Watch::memory_out_of_sight(const Sample& sample) {
  if (!subject_.cgroup) {
    return sample.faulted > limits_.memory / 8 ? shared_memory_.update(subject_.processes, sample)
                                               : 0;
  }
  Bytes charge = subject_.cgroup->memory();
  if (charge > limits_.memory) charge -= std::min(charge, files_in_memory());
  // A file that is being removed stays charged for a moment, so it must show twice.
  return std::min(charge, std::exchange(last_charge_, charge));
}

Bytes Watch::files_in_memory() const {
  const FolderUsage folder = subject_.confinement.measure(subject_.processes);
  return space_taken_by(run_.output) + space_taken_by(run_.error_copy) +
         (folder.is_in_memory ? folder.size : 0);
}

/// At most `own` of the `resident` bytes are not a mapped file.
void Watch::note_usage(Duration cpu, Bytes resident, Bytes own) {
  if (resident > limits_.memory) {
    // A mapped input is resident, but it is the page cache's memory and not the program's.
    resident = std::max(std::min(own, resident), resident - std::min(resident, input_size_));
  }
  result_.cpu = std::max(result_.cpu, cpu);
  result_.peak_memory = std::max(result_.peak_memory, resident);
  if (result_.exceeded) return;
  if (result_.peak_memory > limits_.memory) {
    result_.exceeded = Limit::kMemory;
  } else if (run_.output && size_of(run_.output) > limits_.output) {
    result_.exceeded = Limit::kOutput;
  } else if (result_.cpu > limits_.cpu + kGrace) {
    result_.exceeded = Limit::kCpu;
  }
}

void Watch::count_files_and_threads(std::size_t threads) {
  if (!subject_.broker || result_.exceeded) return;
  const FolderUsage folder = subject_.confinement.measure(subject_.processes);
  if (folder.size > limits_.files || folder.files >= kMostFiles) result_.exceeded = Limit::kFiles;
  if (threads > limits_.threads) result_.exceeded = Limit::kThreads;
}

/// The kernel tells it exactly, but only for processes that are still there.
void Watch::note_waiting() {
  result_.waited = std::max(
      {result_.waited, subject_.processes.time_waiting_for_core(), wanted_a_core_ - result_.cpu});
}

}  // namespace judge::sandbox

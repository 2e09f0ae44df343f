// There is no cgroup to ask, so a run is sampled while it lasts, which ends it in time, and
// judged by the kernel's own totals when it is over, which miss nothing between samples.

#include "sandbox/supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "sandbox/launch.hpp"
#include "sandbox/process_tree.hpp"

namespace judge {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kSampleInterval{10};
constexpr std::size_t kErrorTail = 16 * kKiB;

Duration to_duration(const timeval& time) {
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec);
}

class Watch {
 public:
  Watch(ReceivedRequest& run, const ProcessTree& processes, const Fd& errors,
        Clock::time_point start)
      : run_(run),
        limits_(run.request.limits),
        processes_(processes),
        errors_(errors),
        input_size_(size_of(run.input)),
        start_(start) {}

  /// Returns when the program has exited or passed a limit; false if the judge has gone.
  bool wait(pid_t program, int judge_socket) {
    const Fd exited(
        static_cast<int>(checked(syscall(SYS_pidfd_open, program, 0), "watch a process")));
    std::array<pollfd, 4> events{{{exited.get(), POLLIN, 0},
                                  {errors_.get(), POLLIN, 0},
                                  {judge_socket, POLLIN, 0},
                                  {run_.stop.get(), POLLIN, 0}}};
    Clock::time_point next_sample = start_ + kSampleInterval;
    while (!result_.exceeded) {
      const auto pause = std::chrono::ceil<std::chrono::milliseconds>(next_sample - Clock::now());
      poll(events.data(), events.size(), static_cast<int>(std::max<long>(pause.count(), 0)));
      const Clock::time_point now = Clock::now();
      result_.wall = std::chrono::duration_cast<Duration>(now - start_);
      if (events[2].revents != 0) return false;
      if (events[0].revents != 0 || events[3].revents != 0) break;
      if (events[1].revents != 0) read_errors();
      if (now < next_sample) continue;
      next_sample = now + kSampleInterval;
      take_sample();
    }
    if (run_.stop) result_.waited = processes_.time_waiting_for_core();
    return true;
  }

  RunResult conclude(int status, const rusage& usage) {
    while (read_errors()) {
    }
    std::string& tail = result_.error_tail;
    tail.erase(0, tail.size() - std::min(tail.size(), kErrorTail));
    result_.exit =
        WIFSIGNALED(status) ? Exit{.signal = WTERMSIG(status)} : Exit{.code = WEXITSTATUS(status)};
    const Duration reaped_cpu = to_duration(usage.ru_utime) + to_duration(usage.ru_stime);
    // Each page of its own cost the program a fault, while one fault maps many pages of a file.
    note_usage(reaped_cpu, usage.ru_maxrss * kKiB, usage.ru_minflt * getpagesize());
    return std::move(result_);
  }

 private:
  bool read_errors() {
    std::array<char, 64 * 1024> buffer;
    const ssize_t count = read(errors_.get(), buffer.data(), buffer.size());
    if (count <= 0) return false;
    const std::string_view chunk(buffer.data(), count);
    if (run_.error_copy) try_write(run_.error_copy.get(), chunk);
    std::string& tail = result_.error_tail;
    if (tail.size() > 2 * kErrorTail) tail.erase(0, tail.size() - kErrorTail);
    tail += chunk.substr(chunk.size() - std::min(chunk.size(), kErrorTail));
    return true;
  }

  void take_sample() {
    const Sample sample = processes_.sample();
    note_usage(sample.cpu, sample.resident, sample.anonymous);
    if (run_.hang_up && run_.output && processes_.has_hung_up()) {
      run_.output = {};
      try_write(run_.hang_up.get(), "x");
    }
    if (!result_.exceeded && has_idled_too_long()) result_.exceeded = Limit::kWall;
  }

  /// At most `own` of the `resident` bytes are not a mapped file.
  void note_usage(Duration cpu, Bytes resident, Bytes own) {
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
    } else if (result_.cpu > limits_.cpu) {
      result_.exceeded = Limit::kCpu;
    }
  }

  /// Waiting for a core is the machine's fault, so it does not count.
  [[nodiscard]] bool has_idled_too_long() const {
    if (result_.wall <= limits_.wall) return false;
    return result_.wall > kMostWallLimits * limits_.wall ||
           result_.wall - processes_.time_waiting_for_core() > limits_.wall;
  }

  ReceivedRequest& run_;
  const RunLimits& limits_;
  const ProcessTree& processes_;
  const Fd& errors_;
  Bytes input_size_;
  Clock::time_point start_;
  RunResult result_;
};

StandardStreams connect(const ReceivedRequest& run, const Fd& errors,
                        const std::vector<Fd>& more_inputs) {
  const Streams streams = run.request.streams;
  const int output = run.output.get();
  StandardStreams connected{run.input.get(),
                            streams == Streams::kResult ? errors.get() : output,
                            streams == Streams::kMerged ? output : errors.get(),
                            streams == Streams::kResult ? output : -1,
                            -1,
                            -1};
  if (streams == Streams::kBoth) connected[2] = run.error_copy.get();
  for (std::size_t i = 0; i < more_inputs.size(); ++i) connected.at(4 + i) = more_inputs[i].get();
  return connected;
}

void place_files(const RunRequest& request, Confinement& confinement) {
  for (const auto& entry : request.files) {
    const std::string& name = entry.first;
    const int folder = confinement.work_folder().get();
    for (std::size_t end = name.find('/'); end != std::string::npos;
         end = name.find('/', end + 1)) {
      const std::string above = name.substr(0, end);
      if (mkdirat(folder, above.c_str(), 0) == 0)
        checked(fchmodat(folder, above.c_str(), 0777, 0), "create " + above);
    }
    const Fd copy(checked(openat(folder, name.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666),
                          "create " + name));
    checked(fchmod(copy.get(), 0666), "create " + name);
    for_each_chunk(confinement.open_input(entry.second),
                   [&](std::string_view chunk) { write_all(copy, chunk, name); });
  }
}

}  // namespace

std::optional<Reply> supervise(ReceivedRequest received, Confinement& confinement,
                               int judge_socket) {
  RunRequest& request = received.request;
  if (!received.input) {
    received.input =
        confinement.open_input(request.input_file.empty() ? "/dev/null" : request.input_file);
  }
  const Restrictions restrictions = confinement.prepare(request);
  place_files(request, confinement);
  std::vector<Fd> more_inputs;
  more_inputs.reserve(request.more_inputs.size());
  for (const std::string& path : request.more_inputs)
    more_inputs.push_back(confinement.open_input(path));
  // We keep the write end open, so that the pipe never reports an end that would wake us.
  const Pipe errors = make_pipe();
  checked(fcntl(errors.read_end.get(), F_SETFL, O_NONBLOCK), "prepare a pipe");

  const Clock::time_point start = Clock::now();
  const pid_t program =
      launch(request, restrictions, connect(received, errors.write_end, more_inputs));
  const bool is_alone = restrictions.filter != nullptr && !request.may_fork;
  const ProcessTree processes(confinement.proc(), program, is_alone);
  Watch watch(received, processes, errors.read_end, start);
  const bool judge_is_there = watch.wait(program, judge_socket);
  rusage usage{};
  const int status = processes.end(usage);
  Reply reply{.result = watch.conclude(status, usage),
              .work_folder = confinement.finish(request.return_work_folder)};
  if (!judge_is_there) return std::nullopt;
  return reply;
}

}  // namespace judge

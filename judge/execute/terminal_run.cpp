#include "execute/terminal_run.hpp"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "base/error.hpp"

namespace judge::execute {
namespace {

/// Copies until the end, a failure, `stop` becoming readable, or more than `most` bytes. Returns
/// how many it read.
Bytes relay(int from, int to, int stop, Bytes most) {
  std::array<char, 64 * 1024> buffer;
  std::array<pollfd, 2> events{{{from, POLLIN, 0}, {stop, POLLIN, 0}}};
  Bytes total = 0;
  while (total <= most) {
    if (poll(events.data(), events.size(), -1) < 0) continue;
    const ssize_t count = events[1].revents != 0 ? 0 : read(from, buffer.data(), buffer.size());
    if (count <= 0 || !try_write(to, {buffer.data(), std::min<Bytes>(count, most - total)})) break;
    total += count;
  }
  return total;
}

/// Standard input for the program: a copy of a file, which it can map and seek, or else a pipe.
class InputRelay {
 public:
  InputRelay() {
    struct stat input {};
    if (fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode)) {
      readable_ = memory_file();
      relay(STDIN_FILENO, readable_.get(), -1, UINT64_MAX);
      checked(lseek(readable_.get(), 0, SEEK_SET), "rewind the input");
      return;
    }
    Pipe data = make_pipe();
    Pipe stop = make_pipe();
    readable_ = std::move(data.read_end);
    keep_going_ = std::move(stop.write_end);
    thread_ =
        std::jthread([to = std::move(data.write_end), closed = std::move(stop.read_end)]() mutable {
          relay(STDIN_FILENO, to.get(), closed.get(), UINT64_MAX);
          to = {};
        });
  }

  [[nodiscard]] int descriptor() const { return readable_.get(); }

 private:
  std::jthread thread_;  // joined last, after closing the two below has woken it
  Fd readable_;
  Fd keep_going_;
};

}  // namespace

Outcome relay_standard_streams(HelperPool& helpers, sandbox::RunRequest request, bool capture) {
  if (isatty(STDIN_FILENO) == 1) request.limits.wall = std::chrono::hours(24);
  const InputRelay input;
  if (capture) {
    Fd output = memory_file();
    Outcome outcome = helpers.run(request, {input.descriptor(), output.get()});
    outcome.output = Data(std::move(output));
    return outcome;
  }
  if (isatty(STDOUT_FILENO) == 1)
    return helpers.run(request, {input.descriptor(), STDOUT_FILENO, STDERR_FILENO});
  Pipe pipe = make_pipe();
  Bytes written = 0;
  Outcome outcome;
  {
    const std::jthread thread([&] {
      const Fd from = std::move(pipe.read_end);
      written = relay(from.get(), STDOUT_FILENO, -1, request.limits.output);
    });
    const Fd to = std::move(pipe.write_end);
    outcome = helpers.run(request, {input.descriptor(), to.get(), STDERR_FILENO});
  }
  if (written > request.limits.output) outcome.run.exceeded = Limit::kOutput;
  return outcome;
}

}  // namespace judge::execute

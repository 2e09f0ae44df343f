#include "program/runner.hpp"

#include <sys/socket.h>

#include <array>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "program/process.hpp"
#include "sandbox/helper.hpp"
#include "sandbox/protocol.hpp"

namespace judge {

class Runner::Helper {
 public:
  explicit Helper(const RunnerOptions& options) {
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()),
            "create a socket pair");
    socket_ = Fd(ends[0]);
    process_.emplace(options.helper, helper_arguments(options.isolation, options.scratch),
                     Fd(ends[1]).get(), -1);
    const Reply ready = await_reply();
    if (ready.failure.empty()) return;
    throw JudgeError(fmt::format(
        "the sandbox cannot start: {}\nIt needs user namespaces, which Docker's default profile "
        "and Ubuntu 24.04 forbid. Allow them (see docs/sandbox.md), or pass --no-sandbox if you "
        "trust every program",
        ready.failure));
  }

  Reply run(const RunRequest& request, const RunDescriptors& descriptors) {
    // If sending fails the helper has gone, and the wait says so.
    send_request(socket_.get(), request, descriptors);
    Reply reply = await_reply();
    if (!reply.failure.empty()) throw JudgeError("the sandbox failed: " + reply.failure);
    return reply;
  }

  /// Makes the helper end its run and exit.
  void dismiss() { socket_ = {}; }

 private:
  Reply await_reply() {
    wait_readable(socket_.get());
    std::optional<Reply> reply = receive_reply(socket_.get());
    throw_if_interrupted();
    return reply ? std::move(*reply) : Reply{.failure = "its helper process ended unexpectedly"};
  }

  std::optional<TrustedProcess> process_;
  Fd socket_;  // closes first, which is what makes the process exit
};

Runner::Runner(RunnerOptions options) : options_(std::move(options)) {
  idle_.push_back(std::make_unique<Helper>(options_));
}

Runner::~Runner() {
  for (const auto& helper : idle_) helper->dismiss();
}

std::unique_ptr<Runner::Helper> Runner::borrow() {
  {
    const std::scoped_lock lock(mutex_);
    if (!idle_.empty()) {
      std::unique_ptr<Helper> helper = std::move(idle_.back());
      idle_.pop_back();
      return helper;
    }
  }
  return std::make_unique<Helper>(options_);
}

RunResult Runner::run(const RunRequest& request, const RunDescriptors& descriptors,
                      const WorkFolderReader& read_work_folder) {
  // After an exception the helper is not given back, and ends.
  std::unique_ptr<Helper> helper = borrow();
  Reply reply = helper->run(request, descriptors);
  if (reply.work_folder) read_work_folder(reply.result, reply.work_folder);
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(helper));
  return std::move(reply.result);
}

Capture Runner::capture(const RunRequest& request) {
  Fd output = memory_file();
  RunResult result = run(request, {.output = output.get()});
  return {std::move(result), std::move(output)};
}

}  // namespace judge

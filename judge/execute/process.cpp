// The only file that includes Boost.Process, which is slow to compile.

#include "execute/process.hpp"

#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <utility>

#include <boost/version.hpp>
#include <fmt/core.h>

#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/start_dir.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/start_dir.hpp>
namespace bp = boost::process;
#endif

#include <fcntl.h>

#include <mutex>

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace judge::execute {
namespace {

constexpr int kExitGraceMs = 5'000;
constexpr int kProbeTimeoutMs = 60'000;

}  // namespace

struct TrustedProcess::Child {
  bp::child process;
};

TrustedProcess::TrustedProcess(const std::filesystem::path& executable,
                               const std::vector<std::string>& arguments, int input, int output) {
  const Fd null(checked(open("/dev/null", O_RDWR | O_CLOEXEC), "open /dev/null"));
  const auto connect = [&](auto& /*executor*/) {
    dup2(input >= 0 ? input : null.get(), STDIN_FILENO);
    dup2(output >= 0 ? output : null.get(), STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
  };
  // Boost's own pipe lacks close-on-exec. Inherited by another thread's child, it would keep this
  // thread waiting for as long as that child lives.
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  std::error_code error;
  child_ = std::make_unique<Child>(
      Child{bp::child(bp::exe = executable.string(), bp::args = arguments, bp::start_dir = "/",
                      bp::extend::on_exec_setup = connect, error)});
  if (error) throw_system_error(fmt::format("start {}", executable.string()), error.value());
  exited_ = Fd(static_cast<int>(
      checked(syscall(SYS_pidfd_open, child_->process.id(), 0), "watch a process")));
}

TrustedProcess::~TrustedProcess() {
  pollfd exit{exited_.get(), POLLIN, 0};
  if (poll(&exit, 1, kExitGraceMs) <= 0) kill(child_->process.id(), SIGKILL);
  std::error_code ignored;
  child_->process.wait(ignored);
}

bool TrustedProcess::succeeds_within(int milliseconds) {
  if (!wait_readable(exited_.get(), milliseconds)) return false;
  child_->process.wait();
  return child_->process.native_exit_code() == 0;
}

ProbeResult probe(const std::filesystem::path& executable,
                  const std::vector<std::string>& arguments) {
  const Fd output = memory_file();
  const bool succeeded =
      TrustedProcess(executable, arguments, -1, output.get()).succeeds_within(kProbeTimeoutMs);
  return {succeeded, read_start(output, 64 * 1024)};
}

}  // namespace judge::execute

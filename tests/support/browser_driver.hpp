#pragma once

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <map>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "support/scratch.hpp"

namespace judge::test {

/// Where a program is on the PATH; empty if it is not.
inline std::string find_on_path(const std::string& name) {
  for (const std::string& folder : split(environment_variable("PATH"), ':')) {
    const fs::path program = fs::path(folder) / name;
    if (access(program.c_str(), X_OK) == 0) return program;
  }
  return "";
}

/// A browser's processes, which end with it, and the folder that they may write to.
class BrowserProcess {
 public:
  BrowserProcess() = default;
  BrowserProcess(const BrowserProcess&) = delete;
  BrowserProcess& operator=(const BrowserProcess&) = delete;
  ~BrowserProcess() {
    if (id_ == 0) return;
    kill(-id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }

  /// `passed` become its descriptors from 3 on.
  void start(std::vector<std::string> words, const std::map<std::string, std::string>& environment,
             std::vector<int> passed = {}) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    id_ = checked(fork(), "start the browser");
    if (id_ != 0) return;
    setpgid(0, 0);
    // Firefox would outlive a test that is killed.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setenv("TMPDIR", profile.path().c_str(), 1);
    for (const auto& [name, value] : environment) setenv(name.c_str(), value.c_str(), 1);
    for (int& descriptor : passed) descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 10);
    dup2(log_.get(), STDOUT_FILENO);
    dup2(log_.get(), STDERR_FILENO);
    for (std::size_t i = 0; i < passed.size(); ++i) dup2(passed[i], 3 + static_cast<int>(i));
    execv(arguments[0], arguments.data());
    _exit(127);
  }

  [[nodiscard]] std::string log() const { return read_whole(log_); }

  Scratch profile;

 private:
  Fd log_ = memory_file();
  pid_t id_ = 0;
};

/// What each browser's own protocol must do. It acts on the current tab.
class BrowserDriver {
 public:
  using Json = nlohmann::json;

  BrowserDriver() = default;
  BrowserDriver(const BrowserDriver&) = delete;
  BrowserDriver& operator=(const BrowserDriver&) = delete;
  virtual ~BrowserDriver() = default;

  /// These two return when the page is loaded.
  virtual void navigate(const std::string& url) = 0;
  virtual void reload() = 0;
  /// Waits for a promise.
  virtual Json evaluate(const std::string& expression) = 0;
  virtual void click(double x, double y) = 0;
  /// A key's name or a lower-case letter, with "Ctrl+" or "Shift+" before it if need be.
  virtual void press(const std::string& keys) = 0;
  virtual void choose_file(const std::string& selector, const fs::path& file) = 0;
  virtual void resize(int width, int height) = 0;
  /// Returns a name for switch_to().
  virtual std::string open_tab() = 0;
  virtual void switch_to(const std::string& tab) = 0;
  /// A command of the protocol itself.
  virtual Json call(const std::string& method, const Json& parameters) = 0;
  virtual void collect_troubles() = 0;
};

/// What went wrong in a browser's pages.
struct Troubles {
  /// Errors of scripts, alerts, and attempts to load anything but a page itself.
  std::vector<std::string> troubles;
  /// Requests to addresses that start with one of these are no trouble, even if they fail.
  std::vector<std::string> own_addresses;

  [[nodiscard]] bool is_own(const std::string& url) const {
    return std::ranges::any_of(own_addresses,
                               [&](const std::string& start) { return url.starts_with(start); });
  }
};

}  // namespace judge::test

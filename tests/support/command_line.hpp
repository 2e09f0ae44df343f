#pragma once

#include <sys/types.h>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/scratch.hpp"

namespace judge::test {

using Words = std::vector<std::string>;

struct Finished {
  int exit_code = 0;
  int signal = 0;
  std::string out;
  std::string err;
  Bytes peak_memory = 0;  // of its largest process

  /// The value at a JSON pointer into `out`: a string as it is, anything else as JSON.
  [[nodiscard]] std::string at(const std::string& pointer) const;

  /// The value at `member` in each element of the array at `pointer`.
  [[nodiscard]] Words each(const std::string& pointer, const std::string& member) const;
};

/// Its children, their children, and so on.
[[nodiscard]] std::vector<pid_t> descendants_of(pid_t process);

/// A started process, which is killed unless it was waited for.
class Started {
 public:
  Started(pid_t id, Fd out, Fd err) : id_(id), out_(std::move(out)), err_(std::move(err)) {}
  Started(const Started&) = delete;
  Started& operator=(const Started&) = delete;
  ~Started();

  Finished wait();
  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] std::string errors_so_far() const { return read_whole(err_); }

  [[nodiscard]] std::vector<pid_t> descendants() const { return descendants_of(id_); }
  [[nodiscard]] std::vector<pid_t> descendants_named(const std::string& name) const;

  /// Waits until a descendant has this name, and returns it.
  pid_t await_descendant(const std::string& name) const;

 private:
  pid_t id_;
  Fd out_;
  Fd err_;
};

/// Runs the real binary in a scratch folder, with a cache and a configuration of its own.
class CommandLine {
 public:
  CommandLine();

  [[nodiscard]] Started start(const Words& arguments) const;
  Finished run(const Words& arguments) const { return start(arguments).wait(); }

  /// Writes the files, and grades them as JSON on the problem in the folder "problem".
  Finished grade(const std::map<std::string, std::string>& submissions, Words options = {}) const;

  /// From now on, runs as a user with no rights. Only root can do this.
  void become_ordinary_user();

  Scratch files;
  fs::path program = judge_binary();
  std::map<std::string, std::string> environment;
  std::string input;
  bool forbid_namespaces = false;
  bool forbid_landlock = false;
  bool delegate_scope = true;

 private:
  std::optional<uid_t> user_;
};

/// $JUDGE_TEST_CGROUP: a cgroup of a machine made for the tests, or empty. With one, each command
/// starts in a delegated scope of its own, as under systemd-run.
[[nodiscard]] fs::path test_cgroup();
[[nodiscard]] fs::path scope_of(pid_t command);

/// Whether `condition` comes true within a minute.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

[[nodiscard]] bool is_running(pid_t process);

}  // namespace judge::test

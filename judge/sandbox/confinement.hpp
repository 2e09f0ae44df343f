#pragma once

#include <linux/filter.h>
#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>

#include "base/fd.hpp"
#include "sandbox/run.hpp"

namespace judge {

/// What a new process does to itself before it becomes the program.
struct Restrictions {
  std::optional<uid_t> user;  // and the group of the same number
  std::optional<unsigned> tasks;
  const sock_fprog* filter = nullptr;
};

/// One way to keep runs away from the host and from each other. Each run calls prepare() and
/// finish() once.
class Confinement {
 public:
  virtual ~Confinement() = default;

  /// Sets up the run's files, and rewrites the paths in `request` to where they really are.
  virtual Restrictions prepare(RunRequest& request) = 0;

  /// Opens a host file so that the run cannot change it.
  [[nodiscard]] virtual Fd open_input(const std::string& path) = 0;

  /// After prepare().
  [[nodiscard]] virtual const Fd& work_folder() const = 0;

  /// The /proc that shows the run's processes.
  [[nodiscard]] virtual const Fd& proc() const = 0;

  /// Once no process of the run is left: takes its files out of the next run's reach. Returns the
  /// work folder if asked, which can be read at least until the next run.
  virtual Fd finish(bool return_work_folder) = 0;
};

/// Moves into new namespaces. Returns only in a new process, the first of its PID namespace,
/// while the calling one waits for that and exits. Throws JudgeError if the host forbids it.
[[nodiscard]] std::unique_ptr<Confinement> confine_with_namespaces();

/// Protects nothing: it only gives each run an empty folder below `scratch`.
[[nodiscard]] std::unique_ptr<Confinement> confine_with_nothing(const std::string& scratch);

}  // namespace judge

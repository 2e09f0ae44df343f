#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "base/fd.hpp"
#include "sandbox/run.hpp"

namespace judge {

struct RunnerOptions {
  Isolation isolation = Isolation::kNamespaces;
  std::filesystem::path scratch;  // for work folders when there is no sandbox
  std::filesystem::path helper = "/proc/self/exe";
};

/// A run, and what it wrote.
struct Capture {
  RunResult result;
  Fd output;
};

/// The pool of sandbox helpers. Any number of threads may run programs at once; each borrows a
/// helper, and more are started as needed. A failure of the sandbox throws JudgeError.
class Runner {
 public:
  using WorkFolderReader = std::function<void(const RunResult&, const Fd& work_folder)>;

  /// Starts the first helper, so that a host without a sandbox is reported at once.
  explicit Runner(RunnerOptions options);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  /// `read_work_folder` is called after the run if the request asks for it and it is not empty.
  RunResult run(const RunRequest& request, const RunDescriptors& descriptors,
                const WorkFolderReader& read_work_folder = {});

  /// Runs with the output going to a new file in memory.
  Capture capture(const RunRequest& request);

  [[nodiscard]] Isolation isolation() const { return options_.isolation; }

 private:
  class Helper;

  std::unique_ptr<Helper> borrow();

  RunnerOptions options_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Helper>> idle_;
};

}  // namespace judge

#pragma once

#include <optional>

#include "base/files.hpp"
#include "sandbox/confinement.hpp"
#include "sandbox/fingerprint.hpp"

namespace judge::sandbox {

/// Runs among the host's own processes and files. By itself it protects nothing: it gives each run
/// an empty folder below `scratch`, and sees to it that no process is left.
class HostConfinement : public Confinement {
 public:
  explicit HostConfinement(const std::string& scratch);

  Restrictions prepare(RunRequest& request, const StandardStreams& streams) override;
  Fd open_input(const std::string& path) override { return open_file(path); }
  [[nodiscard]] const Fd& work_folder() const override { return work_descriptor_; }
  [[nodiscard]] FolderUsage measure(const ProcessTree& processes) const override;
  [[nodiscard]] const Fd& proc() const override { return proc_; }
  Fd finish(bool return_work_folder) override;

 private:
  [[nodiscard]] bool is_untouched() const;
  void require_room() const;

  fs::path scratch_;
  Fd proc_ = open_file("/proc");
  Pipe lifeline_ = make_pipe();
  std::optional<TemporaryFolder> work_;
  Fd work_descriptor_;
  Fingerprint untouched_{};
  Bytes file_limit_ = 0;
};

}  // namespace judge::sandbox

#include <sys/prctl.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "sandbox/confinement.hpp"

namespace judge {
namespace {

/// Gives the owner back the right to empty every folder of a tree.
void unlock_folders(const fs::path& folder) {
  std::error_code ignored;
  fs::permissions(folder, fs::perms::owner_all, ignored);
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (fs::is_directory(entry.symlink_status(ignored))) unlock_folders(entry.path());
  }
}

class NoConfinement : public Confinement {
 public:
  explicit NoConfinement(const std::string& scratch) : scratch_(scratch) {
    checked(prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphaned processes");
  }

  Restrictions prepare(RunRequest& request) override {
    work_descriptor_ = open_file(work_.emplace(scratch_).path());
    const std::map<std::string, std::string> paths{{kProgramFolder, request.view.program},
                                                   {kWorkFolder, work_->path()}};
    for (std::string& word : request.command) word = substitute(word, paths);
    for (std::string& variable : request.environment) variable = substitute(variable, paths);
    request.directory = substitute(request.directory, paths);
    return {};
  }

  Fd open_input(const std::string& path) override { return open_file(path); }

  [[nodiscard]] const Fd& work_folder() const override { return work_descriptor_; }
  [[nodiscard]] const Fd& proc() const override { return proc_; }

  Fd finish(bool return_work_folder) override {
    unlock_folders(work_->path());
    if (return_work_folder) return std::move(work_descriptor_);
    work_.reset();
    return {};
  }

 private:
  fs::path scratch_;
  Fd proc_ = open_file("/proc");
  std::optional<TemporaryFolder> work_;
  Fd work_descriptor_;
};

}  // namespace

std::unique_ptr<Confinement> confine_with_nothing(const std::string& scratch) {
  return std::make_unique<NoConfinement>(scratch);
}

}  // namespace judge

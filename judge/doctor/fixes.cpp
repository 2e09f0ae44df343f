#include <unistd.h>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "doctor/doctor.hpp"

namespace judge::doctor {
namespace {

constexpr auto kUpgradeKernel = "sudo apt-get install linux-image-generic && sudo reboot";

class HostSettings {
 public:
  explicit HostSettings(const fs::path& root) : root_(root), folder_(open_file(root)) {}

  [[nodiscard]] std::string read(const std::string& path) const {
    return std::string(trim(read_kernel_file(folder_, path)));
  }

  [[nodiscard]] bool has(const char* path) const {
    std::error_code hidden;
    return fs::exists(root_ / path, hidden);
  }

  [[nodiscard]] bool is_container() const { return has(".dockerenv") || has("run/.containerenv"); }

  [[nodiscard]] bool kernel_is_before(const char* release) const {
    return natural_less(read("proc/sys/kernel/osrelease"), release);
  }

 private:
  fs::path root_;
  Fd folder_;
};

Fix fix_for_namespaces(const HostSettings& host) {
  struct Switch {
    std::string name;
    const char* off;
    const char* on;
  };
  if (host.kernel_is_before("5.14")) return {"the kernel is older than 5.14", kUpgradeKernel};
  if (host.is_container()) {
    return {"containers forbid them by default",
            "docker run --security-opt seccomp=unconfined --security-opt apparmor=unconfined "
            "--security-opt systempaths=unconfined ..."};
  }
  for (const Switch& setting : {Switch{"kernel.apparmor_restrict_unprivileged_userns", "1", "0"},
                                Switch{"kernel.unprivileged_userns_clone", "0", "1"},
                                Switch{"user.max_user_namespaces", "0", "10000"}}) {
    if (host.read("proc/sys/" + replace_all(setting.name, ".", "/")) != setting.off) continue;
    return {"the host has turned them off",
            fmt::format("sudo sysctl {}={}", setting.name, setting.on)};
  }
  return {"whatever started judge forbids them, as a chroot or a seccomp filter does",
          "systemd-run --user --pty --same-dir judge ..."};
}

Fix fix_for_landlock(const HostSettings& host) {
  if (host.kernel_is_before("5.13")) return {"the kernel is older than 5.13", kUpgradeKernel};
  const std::string modules = host.read("sys/kernel/security/lsm");
  if (!modules.empty() && modules.find("landlock") == std::string::npos) {
    return {"the kernel was started without it",
            fmt::format("echo 'GRUB_CMDLINE_LINUX=\"$GRUB_CMDLINE_LINUX lsm=landlock,{}\"' | "
                        "sudo tee -a /etc/default/grub && sudo update-grub && sudo reboot",
                        modules)};
  }
  if (host.is_container()) {
    return {"older container engines forbid it; upgrade, or lift their filter",
            "docker run --security-opt seccomp=unconfined ..."};
  }
  return {"the kernel lacks it, or whatever started judge forbids it", kUpgradeKernel};
}

}  // namespace

Fix fix_for(sandbox::Isolation isolation, const fs::path& root) {
  const HostSettings host(root);
  return isolation == sandbox::Isolation::kNamespaces ? fix_for_namespaces(host)
                                                      : fix_for_landlock(host);
}

Fix fix_for_cgroup(const fs::path& root) {
  const HostSettings host(root);
  if (host.is_container()) {
    return {"the container has none to spare", "JUDGE_CGROUP=/a/delegated/cgroup judge ..."};
  }
  if (!host.has("sys/fs/cgroup/cgroup.controllers")) {
    return {
        "this host does not use cgroup v2",
        "echo 'GRUB_CMDLINE_LINUX=\"$GRUB_CMDLINE_LINUX systemd.unified_cgroup_hierarchy=1\"' | "
        "sudo tee -a /etc/default/grub && sudo update-grub && sudo reboot"};
  }
  return {"none is delegated to judge",
          fmt::format("systemd-run {}--scope -p Delegate=yes judge ...",
                      geteuid() == 0 ? "" : "--user ")};
}

}  // namespace judge::doctor

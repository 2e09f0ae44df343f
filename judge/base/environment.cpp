#include "base/environment.hpp"

#include <pwd.h>
#include <sched.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "base/error.hpp"
#include "base/files.hpp"

namespace judge {
namespace {

fs::path user_folder(const char* own_variable, const char* xdg_variable, const char* in_home) {
  if (const fs::path own = environment_variable(own_variable); !own.empty()) {
    return fs::absolute(own);
  }
  // The XDG specification says to ignore a relative path.
  if (const fs::path xdg = environment_variable(xdg_variable); xdg.is_absolute()) {
    return xdg / "judge";
  }
  const fs::path home = home_folder();
  return home.empty() ? home : home / in_home / "judge";
}

}  // namespace

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

fs::path home_folder() {
  if (fs::path home = environment_variable("HOME"); home.is_absolute()) return home;
  passwd entry{};
  passwd* found = nullptr;
  std::array<char, 4096> buffer{};
  getpwuid_r(getuid(), &entry, buffer.data(), buffer.size(), &found);
  return found == nullptr ? "" : found->pw_dir;
}

fs::path cache_folder() {
  fs::path folder = user_folder("JUDGE_CACHE_DIR", "XDG_CACHE_HOME", ".cache");
  if (folder.empty())
    throw JudgeError("there is no home folder for the cache; set JUDGE_CACHE_DIR");
  return folder;
}

Bytes cache_size_limit() {
  const std::string text = environment_variable("JUDGE_CACHE_SIZE");
  return text.empty() ? 4 * kGiB : with_place("JUDGE_CACHE_SIZE", [&] { return parse_size(text); });
}

fs::path config_folder() {
  return user_folder("JUDGE_CONFIG_DIR", "XDG_CONFIG_HOME", ".config");
}

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace judge

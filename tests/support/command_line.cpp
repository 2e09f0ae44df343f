#include "support/command_line.hpp"

#include <grp.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <seccomp.h>

#include "base/environment.hpp"
#include "base/error.hpp"

namespace judge::test {
namespace {

using Json = nlohmann::json;

constexpr uid_t kOrdinaryUser = 54321;

Json value_at(const Finished& finished, const std::string& pointer) {
  const Json document = Json::parse(finished.out, nullptr, false);
  const Json::json_pointer path(pointer);
  if (document.is_discarded() || !document.contains(path)) {
    throw JudgeError(fmt::format("no {} in:\n{}\n{}", pointer, finished.out, finished.err));
  }
  return document.at(path);
}

std::string to_text(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

/// As Docker's default profile does.
void refuse_user_namespaces() {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  const scmp_arg_cmp flag{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER};
  for (const int call : {SCMP_SYS(clone), SCMP_SYS(unshare)}) {
    seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EPERM), call, 1, &flag);
  }
  seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0, nullptr);
  seccomp_load(filter);
}

void refuse_landlock() {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(ENOSYS), SYS_landlock_create_ruleset, 0, nullptr);
  seccomp_load(filter);
}

void enter_scope(std::optional<uid_t> owner) {
  const fs::path scope = scope_of(getpid());
  fs::create_directory(scope);
  std::ofstream(scope / "cgroup.procs") << 0;
  if (!owner) return;
  setxattr(scope.c_str(), "user.delegate", "1", 1, 0);
  for (const char* file : {".", "cgroup.procs", "cgroup.subtree_control", "cgroup.threads"})
    checked(chown((scope / file).c_str(), *owner, *owner), "delegate a cgroup");
}

std::string first_line_of(const std::string& path) {
  std::string line;
  std::getline(std::ifstream(path), line);
  return line;
}

}  // namespace

std::string Finished::at(const std::string& pointer) const {
  return to_text(value_at(*this, pointer));
}

Words Finished::each(const std::string& pointer, const std::string& member) const {
  Words values;
  for (const Json& element : value_at(*this, pointer))
    values.push_back(to_text(element.at(member)));
  return values;
}

Started::~Started() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

Finished Started::wait() {
  int status = 0;
  rusage usage{};
  checked(wait4(std::exchange(id_, 0), &status, 0, &usage), "wait for judge");
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, WIFSIGNALED(status) ? WTERMSIG(status) : 0,
          read_whole(out_), read_whole(err_), usage.ru_maxrss * kKiB};
}

std::vector<pid_t> descendants_of(pid_t process) {
  std::vector<pid_t> family{process};
  for (std::size_t i = 0; i < family.size(); ++i) {
    std::error_code gone;
    for (fs::directory_iterator thread(fmt::format("/proc/{}/task", family[i]), gone), end;
         thread != end; thread.increment(gone)) {
      std::ifstream children(thread->path() / "children");
      for (pid_t child = 0; children >> child;) family.push_back(child);
    }
  }
  return {family.begin() + 1, family.end()};
}

std::vector<pid_t> Started::descendants_named(const std::string& name) const {
  std::vector<pid_t> found = descendants();
  std::erase_if(found, [&](pid_t process) {
    return first_line_of(fmt::format("/proc/{}/comm", process)) != name;
  });
  return found;
}

pid_t Started::await_descendant(const std::string& name) const {
  std::vector<pid_t> found;
  if (!eventually([&] { return !(found = descendants_named(name)).empty(); }))
    throw JudgeError("no process named " + name + " appeared");
  return found.back();
}

// A cache that lasts for one test is made too small to be worth a precompiled header.
CommandLine::CommandLine()
    : environment{{"JUDGE_CACHE_DIR", files / "cache"},
                  {"JUDGE_CONFIG_DIR", files / "config"},
                  {"JUDGE_CACHE_SIZE", "900 MiB"}} {}

Started CommandLine::start(const Words& arguments) const {
  const Fd in = memory_file(input);
  lseek(in.get(), 0, SEEK_SET);
  Fd out = memory_file();
  Fd err = memory_file();
  const pid_t child = checked(fork(), "start judge");
  if (child != 0) return {child, std::move(out), std::move(err)};

  dup2(in.get(), STDIN_FILENO);
  dup2(out.get(), STDOUT_FILENO);
  dup2(err.get(), STDERR_FILENO);
  std::signal(SIGINT, SIG_DFL);
  for (const auto& [name, value] : environment) setenv(name.c_str(), value.c_str(), 1);
  if (!test_cgroup().empty())
    enter_scope(delegate_scope ? std::optional(user_.value_or(geteuid())) : std::nullopt);
  if (forbid_namespaces) refuse_user_namespaces();
  if (forbid_landlock) refuse_landlock();
  if (user_ && (setgroups(0, nullptr) < 0 || setgid(*user_) < 0 || setuid(*user_) < 0)) _exit(126);
  std::vector<char*> words{const_cast<char*>(program.c_str())};
  for (const std::string& word : arguments) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  if (chdir(files.path().c_str()) == 0) execvp(words[0], words.data());
  _exit(127);
}

Finished CommandLine::grade(const std::map<std::string, std::string>& submissions,
                            Words options) const {
  options.insert(options.begin(), {"grade", "--json"});
  options.insert(options.end(), {"--", "problem"});
  for (const auto& [name, text] : submissions) {
    files.write(name, text);
    options.push_back(name);
  }
  return run(options);
}

void CommandLine::become_ordinary_user() {
  // The build may lie in a folder that only root can enter.
  program = files.write("installed/judge", read_whole(open_file(judge_binary())), 0755);
  environment["HOME"] = files / "home";
  environment["PATH"] = "/usr/local/bin:/usr/bin:/bin";
  user_ = kOrdinaryUser;
}

fs::path test_cgroup() {
  return environment_variable("JUDGE_TEST_CGROUP");
}

fs::path scope_of(pid_t command) {
  return test_cgroup() / fmt::format("scope-{}", command);
}

bool eventually(const std::function<bool()>& condition) {
  for (int attempt = 0; attempt < 6000; ++attempt) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

bool is_running(pid_t process) {
  const std::string status = first_line_of(fmt::format("/proc/{}/stat", process));
  return !status.empty() && status.find(") Z ") == std::string::npos;
}

}  // namespace judge::test

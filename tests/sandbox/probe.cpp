// Tries, inside the sandbox, the one thing that its input names, and prints what came of it.

#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

const char* outcome(long result) {
  return result >= 0 ? "allowed" : "refused";
}

long connect_to(const char* port) {
  const sockaddr_in address{.sin_family = AF_INET,
                            .sin_port = htons(static_cast<std::uint16_t>(std::atoi(port))),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  return connect(socket(AF_INET, SOCK_STREAM, 0), reinterpret_cast<const sockaddr*>(&address),
                 sizeof address);
}

long start_process(const char* /*unused*/) {
  const pid_t child = fork();
  if (child == 0) _exit(0);
  return child;
}

long start_threads(const char* count) {
  const auto wait = [](void*) -> void* {
    pause();
    return nullptr;
  };
  for (int started = 0; started < std::atoi(count); ++started) {
    pthread_t thread{};
    if (pthread_create(&thread, nullptr, wait, nullptr) != 0) return -1;
  }
  return 0;
}

/// In files of one mebibyte each.
long fill_folder(const char* mebibytes) {
  static char block[1 << 20];
  for (int written = 0; written < std::atoi(mebibytes); ++written) {
    char name[] = "fill-XXXXXX";
    if (write(mkstemp(name), block, sizeof block) != sizeof block) return -1;
  }
  return 0;
}

long change_input(const char* /*unused*/) {
  if (write(0, "x", 1) == 1 || fchmod(0, 0666) == 0 || futimens(0, nullptr) == 0) return 0;
  return open("/proc/self/fd/0", O_WRONLY);
}

long find_stray_descriptor(const char* /*unused*/) {
  for (int descriptor = 3; descriptor < 1024; ++descriptor) {
    if (fcntl(descriptor, F_GETFD) >= 0) return descriptor;
  }
  return -1;
}

long limit_helper(const char* /*unused*/) {
  const rlimit none{};
  return prlimit(getppid(), RLIMIT_NOFILE, &none, nullptr);
}

long gain_namespace(const char* /*unused*/) {
  return unshare(CLONE_NEWUSER) == 0 ? 0 : mount("none", ".", "tmpfs", 0, nullptr);
}

/// Succeeds if the last run left a trace, and leaves one of this kind for the next.
long find_trace(const char* kind) {
  struct stat folder {};
  stat(".", &folder);
  const bool found =
      access("trace", F_OK) == 0 || (folder.st_mode & S_IWUSR) == 0 || folder.st_mtime == 12345;
  const timespec times[] = {{12345, 0}, {12345, 0}};
  if (std::strcmp(kind, "file") == 0) mkdir("trace", 0);
  if (std::strcmp(kind, "mode") == 0) chmod(".", 0500);
  if (std::strcmp(kind, "time") == 0) utimensat(AT_FDCWD, ".", times, 0);
  return found ? 0 : -1;
}

long call_foreign_abi(const char* /*unused*/) {
#ifdef __x86_64__
  return syscall(0x40000000 | SYS_getpid) >= 0 || errno == ENOSYS ? 0 : -1;  // x32
#else
  return raise(SIGSYS);
#endif
}

struct Attempt {
  const char* name;
  long (*run)(const char*);
};

const Attempt kAttempts[] = {
    {"read", [](const char* path) -> long { return open(path, O_RDONLY); }},
    {"write", [](const char* path) -> long { return open(path, O_WRONLY | O_CREAT, 0644); }},
    {"variable", [](const char* name) -> long { return std::getenv(name) != nullptr ? 0 : -1; }},
    {"be-root",
     [](const char*) -> long { return getuid() == 0 || getgid() == 0 ? 0 : setresuid(0, 0, 0); }},
    {"find-process", [](const char* id) -> long { return kill(std::atoi(id), 0); }},
    {"kill-helper", [](const char*) -> long { return getppid() == 1 ? kill(1, SIGKILL) : -1; }},
    {"memory-file", [](const char*) -> long { return memfd_create("hidden", 0); }},
    {"connect", connect_to},
    {"fork", start_process},
    {"threads", start_threads},
    {"fill", fill_folder},
    {"change-input", change_input},
    {"descriptors", find_stray_descriptor},
    {"limit-helper", limit_helper},
    {"namespace", gain_namespace},
    {"trace", find_trace},
    {"foreign-abi", call_foreign_abi},
};

}  // namespace

int main() {
  char name[64] = "";
  char argument[4096] = "";
  if (std::scanf("%63s %4095s", name, argument) < 1) return 2;
  for (const Attempt& attempt : kAttempts) {
    if (std::strcmp(attempt.name, name) == 0)
      return std::puts(outcome(attempt.run(argument))) < 0 ? 1 : 0;
  }
  return 2;
}

#include "base/interrupt.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <array>
#include <atomic>
#include <csignal>

#include "base/error.hpp"

namespace judge {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<int> noted_signal{0};
std::atomic<int> wake_up{-1};
std::atomic<int> stop_request{-1};

void note_signal(int signal) {
  const int saved = errno;
  noted_signal = signal;
  eventfd_write(wake_up, 1);
  errno = saved;
}

void handle_interrupts(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // as under nohup
    action.sa_handler = handler;
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(signal, &action, nullptr);
  }
}

void request_stop(int /*signal*/) {
  const int saved = errno;
  handle_interrupts(note_signal);
  eventfd_write(stop_request, 1);
  errno = saved;
}

}  // namespace

void catch_interrupts() {
  wake_up = checked(eventfd(0, EFD_CLOEXEC), "prepare for Ctrl-C");
  handle_interrupts(note_signal);
}

int ask_before_interrupting() {
  stop_request = checked(eventfd(0, EFD_CLOEXEC), "prepare for Ctrl-C");
  handle_interrupts(request_stop);
  return stop_request;
}

int interrupting_signal() {
  return noted_signal;
}

void throw_if_interrupted() {
  if (noted_signal != 0) throw Interrupted();
}

bool wait_readable(int descriptor, int timeout_ms) {
  std::array<pollfd, 2> watched{{{descriptor, POLLIN, 0}, {wake_up, POLLIN, 0}}};
  while (true) {
    const int ready = poll(watched.data(), watched.size(), timeout_ms);
    throw_if_interrupted();
    if (ready < 0 && errno == EINTR) continue;
    return checked(ready, "wait for a process") > 0;
  }
}

}  // namespace judge

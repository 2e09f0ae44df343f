#pragma once

#include <exception>

namespace judge {

/// Unwinds the stack after Ctrl-C, so that destructors end processes and remove files.
class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

/// From now on SIGINT, SIGTERM and SIGHUP are noted instead of ending the process. A second one
/// ends it at once.
void catch_interrupts();

/// For a program that finishes its work before it stops: from now on the first of those signals
/// only makes the returned descriptor readable, and the second is noted. Call it once.
[[nodiscard]] int ask_before_interrupting();

/// The signal that was noted, or 0.
[[nodiscard]] int interrupting_signal();

void throw_if_interrupted();

/// Waits until `descriptor` can be read, for at most `timeout_ms` unless that is negative.
/// Throws Interrupted as soon as a signal is noted.
bool wait_readable(int descriptor, int timeout_ms = -1);

}  // namespace judge

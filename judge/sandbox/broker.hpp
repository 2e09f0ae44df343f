#pragma once

#include <linux/seccomp.h>

#include <string>

#include "base/fd.hpp"
#include "sandbox/process_tree.hpp"

namespace judge::sandbox {

/// Answers the calls that a run under Landlock must ask the helper about.
///
/// A call that is judged by its registers alone (a signal, a new thread) is let through. One that
/// names a file never is, since the program could change the name meanwhile: the helper opens the
/// file, checks that it lies in the work folder, and makes the call itself.
class Broker {
 public:
  Broker(Fd listener, const ProcessTree& processes, const Fd& work_folder, unsigned most_threads);

  /// Can be read when a call waits.
  [[nodiscard]] int descriptor() const { return listener_.get(); }

  void answer_one() const;

 private:
  /// Each returns the call's result, or an error number below zero.
  [[nodiscard]] long decide(const seccomp_notif& call) const;
  [[nodiscard]] long create_unnamed_file(const seccomp_notif& call, std::uint64_t flags) const;

  Fd listener_;
  const ProcessTree& processes_;
  const Fd& work_folder_;
  unsigned most_threads_;
};

}  // namespace judge::sandbox

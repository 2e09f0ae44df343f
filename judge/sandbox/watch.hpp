#pragma once

#include <chrono>
#include <optional>

#include "sandbox/broker.hpp"
#include "sandbox/cgroup.hpp"
#include "sandbox/confinement.hpp"
#include "sandbox/process_tree.hpp"
#include "sandbox/protocol.hpp"
#include "sandbox/shared_memory.hpp"

namespace judge::sandbox {

/// Holds a started run to its limits. It is sampled while it lasts, which ends it in time, and
/// judged by the kernel's own totals when it is over, which miss nothing between samples.
class Watch {
 public:
  using Clock = std::chrono::steady_clock;

  struct Subject {
    ReceivedRequest& run;
    const Confinement& confinement;
    const ProcessTree& processes;
    const Fd& errors;
    const std::optional<Broker>& broker;  // with one, files and threads are counted here too
    const std::optional<RunGroup>& cgroup;
    Clock::time_point start;
  };

  explicit Watch(const Subject& subject);

  /// Returns when the program has exited or passed a limit; false if the judge has gone.
  bool wait(pid_t program, int judge_socket);

  /// Once its processes are reaped. Throws JudgeError if the machine was to blame for the end.
  RunResult conclude(int status, const rusage& usage);

 private:
  bool read_errors();
  void take_sample(Duration since_last);
  [[nodiscard]] Bytes memory_out_of_sight(const Sample& sample);
  [[nodiscard]] Bytes files_in_memory() const;
  void note_usage(Duration cpu, Bytes resident, Bytes own);
  void count_files_and_threads(std::size_t threads);
  void note_waiting();

  Subject subject_;
  ReceivedRequest& run_;
  const RunLimits& limits_;
  Bytes input_size_;
  RunResult result_;
  SharedMemoryBound shared_memory_;
  Bytes last_charge_ = 0;
  Duration wanted_a_core_{};
  bool was_starved_ = false;
};

}  // namespace judge::sandbox

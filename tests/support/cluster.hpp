#pragma once

#include <memory>
#include <string>
#include <vector>

#include "support/service.hpp"

namespace judge::test {

/// A real nats-server with JetStream, on a free port of loopback.
class TestNats {
 public:
  /// Empty if it is not installed.
  [[nodiscard]] static fs::path find();

  /// After stop(), it comes back on the same port with the same store.
  void start(const Words& options = {"--jetstream"});
  void stop(int signal);
  void erase_store() const;

  [[nodiscard]] std::string url() const { return "nats://127.0.0.1:" + port_; }
  [[nodiscard]] const Daemon& daemon() const { return *daemon_; }

 private:
  CommandLine line_;
  std::string port_ = "-1";
  std::unique_ptr<Daemon> daemon_;
};

/// A `judge worker` with a cache of its own, which outlasts the process.
struct TestWorker {
  void start(const TestNats& nats, const Words& options = {});
  Finished stop(int signal) { return std::exchange(daemon, nullptr)->stop(signal); }

  CommandLine line;
  std::unique_ptr<Daemon> daemon;
};

/// Submissions go through three workers while they, the server and NATS are each killed with
/// SIGKILL and started again.
struct Storm {
  std::size_t submissions;
  std::size_t rounds;  // in each, every one of the five processes is killed once

  struct Outcome {
    std::size_t kills = 0;
    std::size_t kills_with_work_left = 0;
    std::size_t stored = 0;
    std::size_t lost = 0;
    std::size_t results = 0;  // rows in the database
    std::size_t begun_again = 0;
    std::size_t changed = 0;  // since a client first saw them finished
    std::vector<std::string> wrong;
  };

  [[nodiscard]] Outcome run() const;
};

}  // namespace judge::test

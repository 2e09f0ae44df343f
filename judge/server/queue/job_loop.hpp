#pragma once

#include <memory>

#include "server/queue/job_runner.hpp"
#include "server/queue/log.hpp"

namespace judge::server {

/// A job that this process has taken. If it is dropped unfinished, it is handed out again.
class Delivery {
 public:
  explicit Delivery(Job taken) : job(std::move(taken)) {}
  virtual ~Delivery() = default;

  virtual void report_test(std::string test) = 0;
  /// Returns when the result is stored. Throws JobAbandoned.
  virtual void finish(const JobResult& result) = 0;

  const Job job;
};

class JobSource {
 public:
  virtual ~JobSource() = default;

  /// Waits for one, but under a second. For one thread at a time. Throws JobAbandoned.
  [[nodiscard]] virtual std::unique_ptr<Delivery> next() = 0;
};

/// Judges `slots` jobs at a time until the descriptor `stop` can be read, and then finishes those
/// that it has begun.
///
/// A job that was taken before may be what killed its last worker. It runs alone, so that it takes
/// no others down with it until they too have used up their deliveries. It borrows no cores,
/// since the memory of several tests at once may have been too much.
void work_until(int stop, JobSource& source, JobRunner& runner, unsigned slots, const Log& log);

}  // namespace judge::server

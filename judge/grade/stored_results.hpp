#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "base/hash.hpp"
#include "base/store.hpp"
#include "grade/judge_test.hpp"

namespace judge {

/// Changes with anything in a test that could change a result on it.
[[nodiscard]] Digest key_of_test(const Problem& problem, const Group& group, TestData data,
                                 const GradeOptions& options);

/// One program's results on a problem's tests, in one file of the cache. Each is appended as soon
/// as it is known, which costs a test next to nothing and survives a kill. Thread-safe.
class ResultLog {
 public:
  /// Opens that of the options' series, which must be set.
  ResultLog(Store& store, const Problem& problem, const Referee& referee, const Program& program,
            const GradeOptions& options);

  /// Among the results that were there when it was opened.
  [[nodiscard]] std::optional<TestOutcome> recall(const Digest& test) const;

  /// Keeps any result but JE and those that a busy machine could cause. If the disk is full, the
  /// result is only not kept.
  void remember(const Digest& test, const TestOutcome& outcome) const;

 private:
  [[nodiscard]] std::optional<std::string> record_at(std::uint64_t offset) const;

  Fd file_;
  std::uint64_t size_ = 0;
  std::map<Digest, std::uint64_t> offsets_;
};

/// The text that `produce` gave when it was first called with this key.
[[nodiscard]] std::string memoise(Store& store, const std::string& key,
                                  const std::function<std::string()>& produce);

}  // namespace judge

#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "model/gradebook.hpp"
#include "model/report.hpp"

namespace judge {

struct Finding {
  enum class Level { kError, kWarning };

  Level level;
  std::string code;
  std::string subject;  // a test, a file or a value
  std::string message;
};

/// What one of the checks of a problem came to.
struct CheckReport {
  std::string title;
  std::string summary;
  bool was_run = true;
  std::vector<Finding> findings;

  void error(std::string code, std::string subject, std::string message) {
    findings.push_back(
        {Finding::Level::kError, std::move(code), std::move(subject), std::move(message)});
  }
  void warn(std::string code, std::string subject, std::string message) {
    findings.push_back(
        {Finding::Level::kWarning, std::move(code), std::move(subject), std::move(message)});
  }
};

/// One submission's greatest time, without its language's allowance.
struct Pace {
  std::string submission;
  std::string test;
  Duration cpu{};
  bool was_stopped = false;  // so it would have taken longer
};

struct TimeMargins {
  std::optional<Pace> slowest_right;
  std::optional<Pace> fastest_too_slow;
  std::optional<Duration> suggested_limit;
};

/// A declared submission, beside its results.
struct Declaration {
  bool is_met = true;
  std::string text;  // "WA, with a score of 40"
  std::vector<SourceFile> sources;
  std::optional<Pace> slowest;  // on any test that was run
};

/// The result of validate or verify.
struct Verification {
  Report report;                          // with the declared submissions
  std::vector<Declaration> declarations;  // for each of them
  std::vector<CheckReport> checks;
  TimeMargins margins;
  std::size_t tests = 0;
  bool is_strict = false;  // warnings fail too

  [[nodiscard]] std::size_t count(Finding::Level level) const {
    std::size_t total = 0;
    for (const CheckReport& check : checks)
      total += std::ranges::count(check.findings, level, &Finding::level);
    return total;
  }

  [[nodiscard]] bool fails() const {
    return count(Finding::Level::kError) > 0 || (is_strict && count(Finding::Level::kWarning) > 0);
  }
};

}  // namespace judge

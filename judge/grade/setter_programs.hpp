#pragma once

#include <map>
#include <optional>
#include <string>

#include "grade/referee.hpp"
#include "grade/workshop.hpp"
#include "model/problem.hpp"

namespace judge {

/// A problem's own programs, compiled. What they produce is cached, and
/// their failures are InputErrors that do not name a place. Thread-safe.
class SetterPrograms {
 public:
  /// Compiles those that the problem's tests use. With `afresh`, cached results are not used.
  SetterPrograms(const Problem& problem, Workshop& workshop, bool afresh);

  [[nodiscard]] Blob generate(const GeneratorCall& call) const;

  /// Does nothing for a problem with no validator.
  void validate(const Blob& input) const;

  /// Nothing for a problem with no reference or no plain answers.
  [[nodiscard]] std::optional<Blob> solve(const Blob& input) const;

  [[nodiscard]] Referee referee() const { return {problem_, workshop_, checker_, interactor_}; }

 private:
  struct Job;

  [[nodiscard]] Program compile(const Job& job) const;
  [[nodiscard]] Blob cached(const std::string& key, const std::function<Blob()>& produce) const;

  void require_success(const std::string& role, const Program& program, const RunRequest& request,
                       const RunResult& result) const;

  const Problem& problem_;
  Workshop& workshop_;
  bool afresh_;
  Limits limits_;
  std::map<std::string, Program> generators_;
  std::optional<Program> validator_;
  std::optional<Program> reference_;
  std::optional<Program> checker_;
  std::optional<Program> interactor_;
};

}  // namespace judge

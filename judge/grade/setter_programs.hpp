#pragma once

#include <map>
#include <optional>
#include <string>

#include "grade/workshop.hpp"
#include "model/problem.hpp"

namespace judge {

/// A problem's generators, validator and reference, compiled. What they produce is cached, and
/// their failures are InputErrors that do not name a place. Thread-safe.
class SetterPrograms {
 public:
  /// Compiles those that the problem's tests use. With `afresh`, cached results are not used.
  SetterPrograms(const Problem& problem, Workshop& workshop, bool afresh);

  [[nodiscard]] Blob generate(const GeneratorCall& call) const;

  /// Does nothing for a problem with no validator.
  void validate(const Blob& input) const;

  /// Nothing for a problem with no reference.
  [[nodiscard]] std::optional<Blob> solve(const Blob& input) const;

 private:
  [[nodiscard]] Program compile(const ProgramSource& source, const std::string& role,
                                const std::optional<Signature>& function) const;
  [[nodiscard]] Blob cached(const std::string& key, const std::function<Blob()>& produce) const;
  [[nodiscard]] RunRequest request_for(const Program& program, const Blob& input) const;
  void require_success(const std::string& role, const Program& program, const RunRequest& request,
                       const RunResult& result) const;

  const Problem& problem_;
  Workshop& workshop_;
  bool afresh_;
  Limits limits_;
  std::map<std::string, Program> generators_;
  std::optional<Program> validator_;
  std::optional<Program> reference_;
};

}  // namespace judge

#pragma once

#include <string>
#include <vector>

#include "language/language.hpp"
#include "model/classify.hpp"
#include "model/problem.hpp"
#include "sandbox/run.hpp"

namespace judge {

/// Has a copy of the host's file put into the run's work folder, on top of its limit on files.
void place_file(RunRequest& request, const std::string& name, const std::string& path, Bytes size);

/// These change with any part of what they are given.
[[nodiscard]] std::string identity_of(const std::vector<std::string>& words);
[[nodiscard]] std::string identity_of(const RunLimits& limits);

/// A compiled program in the cache.
struct Program {
  const Language* language = nullptr;
  std::string identity;  // changes with anything that could change what it does
  std::vector<std::string> command;
  std::vector<std::string> environment;
  View view;
  bool is_function = false;
  std::string file_name;                    // what its main file is called in the sandbox
  std::string shown_name;                   // and by its author
  std::map<std::string, Bytes> work_files;  // among its sources, with their sizes
  std::vector<Hint> hints;

  /// Sets NAME=VALUE entries, in place of any of the same names.
  void set_variables(const std::vector<std::string>& variables);

  /// A run under `limits` plus the language's allowance.
  [[nodiscard]] RunRequest request(const Limits& limits,
                                   const std::vector<std::string>& arguments = {}) const;

  /// The verdict on a run of `request`, with the author's file name in the message.
  [[nodiscard]] Judgement judge(const RunRequest& request, RunResult run,
                                const CheckResult& check = {}) const;

  /// The same where there is no answer to compare with, so that any sign of failure counts.
  [[nodiscard]] Judgement judge_unchecked(const RunRequest& request, const RunResult& run) const;

  /// A compiler's or runtime's message, with the author's file name in it.
  [[nodiscard]] std::string with_own_names(std::string_view message) const;
};

}  // namespace judge

#pragma once

#include <vector>

#include "base/store.hpp"
#include "execute/sandbox_executor.hpp"
#include "language/compiler.hpp"
#include "language/language.hpp"
#include "model/progress.hpp"
#include "model/report.hpp"

namespace judge {

/// A precompiled header takes about 100 MiB.
inline constexpr Bytes kLeastCacheToPrecompile = kGiB;

struct ContextOptions {
  fs::path cache_folder;
  Bytes cache_size = 0;
  std::optional<Isolation> isolation = isolation_setting();
  fs::path helper = RunnerOptions().helper;
  unsigned jobs = 1;
  std::vector<fs::path> hidden;  // folders of problems and submissions
  ProgressListener progress = [](const Progress&) {};
};

/// Everything that building tests and grading work with, for the length of one command.
struct Context {
  Context(const Languages& known_languages, const ContextOptions& options)
      : languages(known_languages),
        store(options.cache_folder, options.cache_size),
        runner({options.isolation, store.scratch(), options.helper}),
        compiler(languages, store, runner, options.hidden,
                 options.cache_size >= kLeastCacheToPrecompile),
        jobs(options.jobs),
        progress(options.progress) {}

  [[nodiscard]] SandboxReport describe_sandbox() const {
    return {std::string(name_of(runner.isolation())), runner.has_cgroup() ? "cgroup" : "rss"};
  }

  const Languages& languages;
  Store store;
  Runner runner;
  Compiler compiler;
  unsigned jobs;
  ProgressListener progress;
};

}  // namespace judge

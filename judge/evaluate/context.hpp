#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/store.hpp"
#include "execute/sandbox_executor.hpp"
#include "execute/worker_pool.hpp"
#include "language/compiler.hpp"
#include "model/progress.hpp"
#include "model/report.hpp"

namespace judge {

/// A precompiled header takes about 100 MiB.
inline constexpr Bytes kLeastCacheToPrecompile = kGiB;

struct ContextOptions {
  fs::path cache_folder;
  Bytes cache_size = 0;
  std::optional<Isolation> isolation = isolation_setting();
  fs::path helper = SandboxOptions().helper;
  unsigned jobs = 1;
  std::vector<fs::path> hidden;  // folders of problems and submissions
  ProgressListener progress = [](const Progress&) {};
  WorkerPool* pool = nullptr;  // to share with other contexts, in place of `jobs` cores of its own
  Executor* executor = nullptr;  // in place of the sandbox
};

/// Everything that building tests and grading work with, for the length of one command.
struct Context {
  Context(const Languages& known_languages, const ContextOptions& options)
      : languages(known_languages),
        store(options.cache_folder, options.cache_size),
        executor(options.executor != nullptr
                     ? *options.executor
                     : sandbox.emplace(
                           SandboxOptions{options.isolation, store.scratch(), options.helper})),
        pool(options.pool != nullptr ? *options.pool : own_pool.emplace(options.jobs)),
        compiler(languages, store, executor, options.hidden,
                 options.cache_size >= kLeastCacheToPrecompile),
        progress(options.progress) {}

  [[nodiscard]] SandboxReport describe_sandbox() const {
    return {std::string(name_of(executor.isolation())), executor.has_cgroup() ? "cgroup" : "rss"};
  }

  const Languages& languages;
  Store store;
  std::optional<SandboxExecutor> sandbox;
  std::optional<WorkerPool> own_pool;
  Executor& executor;
  WorkerPool& pool;
  Compiler compiler;
  ProgressListener progress;
};

}  // namespace judge

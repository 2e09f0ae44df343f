#pragma once

#include <optional>
#include <vector>

#include "base/store.hpp"
#include "execute/sandbox_executor.hpp"
#include "execute/worker_pool.hpp"
#include "language/compiler.hpp"
#include "model/progress.hpp"
#include "model/report.hpp"

namespace judge::evaluate {

/// A precompiled header takes about 100 MiB.
inline constexpr Bytes kLeastCacheToPrecompile = kGiB;

struct ContextOptions {
  fs::path cache_folder;
  Bytes cache_size = 0;
  std::optional<sandbox::Isolation> isolation = execute::isolation_setting();
  fs::path helper = execute::SandboxOptions().helper;
  unsigned jobs = 1;
  std::vector<fs::path> hidden;  // folders of problems and submissions
  ProgressListener progress = [](const Progress&) {};
  execute::WorkerPool* pool =
      nullptr;  // to share with other contexts, in place of `jobs` cores of its own
  execute::Executor* executor = nullptr;  // in place of the sandbox
  Store::Writeback writeback = Store::Writeback::kDeferred;
};

/// Everything that building tests and grading work with, for the length of one command.
struct Context {
  Context(const language::Languages& known_languages, const ContextOptions& options)
      : languages(known_languages),
        store(options.cache_folder, options.cache_size, options.writeback),
        executor(options.executor != nullptr
                     ? *options.executor
                     : sandbox.emplace(execute::SandboxOptions{options.isolation, store.scratch(),
                                                               options.helper})),
        pool(options.pool != nullptr ? *options.pool : own_pool.emplace(options.jobs)),
        compiler(languages, store, executor, options.hidden,
                 options.cache_size >= kLeastCacheToPrecompile),
        progress(options.progress) {}

  [[nodiscard]] SandboxReport describe_sandbox() const {
    return {std::string(name_of(executor.isolation())), executor.has_cgroup() ? "cgroup" : "rss"};
  }

  const language::Languages& languages;
  Store store;
  std::optional<execute::SandboxExecutor> sandbox;
  std::optional<execute::WorkerPool> own_pool;
  execute::Executor& executor;
  execute::WorkerPool& pool;
  language::Compiler compiler;
  ProgressListener progress;
};

}  // namespace judge::evaluate

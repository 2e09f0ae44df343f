#include "doctor/doctor.hpp"

#include <atomic>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge::doctor {
namespace {

HealthCheck missing(std::string name, const std::string& detail, Fix fix) {
  return {std::move(name), HealthCheck::Status::kMissing, fmt::format("{}: {}", detail, fix.reason),
          std::move(fix.command)};
}

HealthCheck check_cache(const evaluate::ContextOptions& options) {
  try {
    Store store(options.cache_folder, options.cache_size);
    write_all(create_file(store.scratch() / "probe", 0600), std::string(kMiB, '\0'),
              "to the cache");
    return {"cache", HealthCheck::Status::kWorks, options.cache_folder};
  } catch (const JudgeError& error) {
    return {"cache", HealthCheck::Status::kBroken, error.what(),
            "export JUDGE_CACHE_DIR=$(mktemp -d)"};
  }
}

/// A shell must be able to use its work folder, and neither read nor write a file outside.
HealthCheck check_sandbox(sandbox::Isolation isolation, const fs::path& folder,
                          const fs::path& helper) {
  const std::string name(name_of(isolation));
  const fs::path outside = folder / "outside";
  write_all(create_file(outside, 0666), "secret\n", outside.native());
  try {
    execute::SandboxExecutor executor({isolation, folder, helper, "off"});
    const execute::Outcome outcome = executor.run(
        {.command = {"/bin/sh", "-c",
                     R"(echo inside >own; read a <own; read b <"$0"; echo >>"$0"; echo "$a$b")",
                     outside},
         .limits = run_limits({})});
    if (outcome.output.read() == "inside\n" && fs::file_size(outside) == 7)
      return {name, HealthCheck::Status::kWorks, "a trial program could not read or write outside"};
    return {name, HealthCheck::Status::kBroken,
            "a trial program was not confined as it must be: " + outcome.run.error_tail,
            fix_for(isolation).command};
  } catch (const execute::SandboxUnavailable& error) {
    return missing(name, error.cause, fix_for(isolation));
  } catch (const JudgeError& error) {
    return missing(name, error.what(), fix_for(isolation));
  }
}

HealthCheck check_language(const language::Language& language, language::Compiler& compiler) {
  HealthCheck check{language.id, HealthCheck::Status::kMissing};
  const auto with_apt = [&](const char* action) {
    return language.package.empty() ? "${EDITOR:-nano} ~/.config/judge/languages.yaml"
                                    : fmt::format("sudo apt-get {} {}", action, language.package);
  };
  try {
    const std::vector<std::string> tools = compiler.tools_of(language);
    check.status = HealthCheck::Status::kBroken;
    compiler.require_working(language);
    return {
        language.id, HealthCheck::Status::kWorks,
        join(tools, " ") + (language.sample.empty() ? " (found; it has no sample to run)" : "")};
  } catch (const JudgeError& error) {
    const bool is_missing = check.status == HealthCheck::Status::kMissing;
    check.detail = error.what();
    if (is_missing) check.detail = check.detail.substr(0, check.detail.rfind("; install it"));
    check.fix = with_apt(is_missing ? "install" : "install --reinstall");
    return check;
  }
}

}  // namespace

Health diagnose(const language::Languages& languages,
                const std::vector<const language::Language*>& wanted,
                evaluate::ContextOptions options, bool tries_printing) {
  Health health{.host = {check_cache(options)}};
  // On the cache's file system if possible, which must let programs be executed.
  const bool has_cache = health.host[0].status == HealthCheck::Status::kWorks;
  std::optional<Store> cache;
  if (has_cache) cache.emplace(options.cache_folder, options.cache_size);
  const TemporaryFolder folder(cache ? cache->scratch() : fs::temp_directory_path());
  options.cache_folder = fs::canonical(folder.path());
  for (const sandbox::Isolation isolation : sandbox::kSandboxes)
    health.host.push_back(check_sandbox(isolation, options.cache_folder, options.helper));

  std::optional<evaluate::Context> context;
  try {
    context.emplace(languages, options);
  } catch (const execute::SandboxUnavailable&) {
    return health;
  } catch (const JudgeError& error) {
    health.host.push_back(
        {"cgroup", HealthCheck::Status::kBroken, error.what(), "unset JUDGE_CGROUP"});
    return health;
  }
  const SandboxReport sandbox = context->describe_sandbox();
  health.isolation = sandbox.isolation;
  health.memory = sandbox.memory;
  health.host.push_back(
      context->executor.has_cgroup()
          ? HealthCheck{"cgroup", HealthCheck::Status::kWorks,
                        "the kernel caps and counts each run"}
          : missing("cgroup", "optional; memory is sampled instead", fix_for_cgroup()));

  health.languages.resize(wanted.size());
  std::atomic<std::size_t> done = 0;
  context->pool.for_each(wanted.size(), [&](std::size_t index) {
    options.progress({"trying", done, wanted.size(), wanted[index]->name});
    health.languages[index] = check_language(*wanted[index], context->compiler);
    ++done;
  });
  if (tries_printing) health.printing = check_printing(*context);
  return health;
}

}  // namespace judge::doctor

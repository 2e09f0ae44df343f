// An entry of the cache is a folder with src/ (what was compiled), bin/ (what the compiler made)
// and log (what it said). A compile error is not cached: it may have been the machine's doing.

#include "program/compiler.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "program/artifacts.hpp"
#include "program/commands.hpp"
#include "program/driver.hpp"
#include "program/precompiled.hpp"
#include "sandbox/view.hpp"

namespace judge {
namespace {

constexpr Bytes kLongestLog = 64 * kKiB;

std::string source_folder() {
  return std::string(kProgramFolder) + "/src";
}

RunLimits compile_limits(const Language& language, const Limits& limits) {
  return run_limits({.time = limits.compile_time.value_or(language.compile_time),
                     .memory = limits.compile_memory.value_or(language.compile_memory),
                     .output = kMiB,
                     .files = 512 * kMiB,
                     .threads = 512,
                     .stack = 64 * kMiB});
}

std::vector<std::string> expand(const std::vector<std::string>& words, const Sources& sources,
                                const Toolchain& toolchain, const std::string& bin) {
  std::map<std::string, std::string> values = toolchain.placeholders;
  values.insert({{"{src}", source_folder()}, {"{bin}", bin}, {"{work}", kWorkFolder}});
  return expand_command(words, sources, std::move(values));
}

std::vector<std::string> environment_for(const Language& language, const Toolchain& toolchain) {
  std::vector<std::string> environment = language.environment;
  environment.insert(environment.end(), {"PATH=" + toolchain.search_path, "HOME={work}",
                                         "TMPDIR={work}", "LANG=C.UTF-8", "ONLINE_JUDGE=1"});
  return environment;
}

void check_rules(const Problem& problem, const Sources& sources, const Language& language) {
  if (!problem.languages.empty() && !language.is_any_of(problem.languages)) {
    throw SourceFault(fmt::format("this problem does not allow {}, only {}", language.name,
                                  join(problem.languages, ", ")));
  }
  Bytes size = 0;
  for (const auto& file : sources.files) size += file.second.size();
  if (size > problem.limits.code.value_or(size)) {
    throw SourceFault(fmt::format("its sources are larger than the problem's limit of {}",
                                  format_size(problem.limits.code.value())));
  }
}

std::string read_log(const Fd& output) {
  std::string log = read_start(output, kLongestLog);
  if (size_of(output) > kLongestLog) log += "\n[the rest is left out]\n";
  return log;
}

}  // namespace

Compiler::Compiler(const Languages& languages, Store& store, Runner& runner,
                   const std::vector<fs::path>& hidden, bool may_precompile)
    : languages_(languages),
      store_(store),
      runner_(runner),
      hidden_{store.root()},
      may_precompile_(may_precompile) {
  std::vector<fs::path> folders = hidden;
  folders.push_back(home_folder());
  for (const fs::path& folder : folders) {
    std::error_code missing;
    const fs::path real = fs::canonical(folder.empty() ? "." : folder, missing);
    if (!missing) hidden_.push_back(real);
  }
}

Compilation Compiler::compile_for(const Problem& problem, const ProgramSource& source,
                                  const Language& language) {
  require_installed(language);
  const std::optional<Signature>& function = problem.function;
  std::vector<Sources> attempts;
  std::vector<std::string> notes;
  try {
    Sources sources = read_sources(
        source, language, function ? std::optional(function_pattern(*function)) : std::nullopt);
    notes = sources.notes;
    check_rules(problem, sources, language);
    name_files(sources, language);
    add_included(sources, problem.included, language);
    attempts =
        function ? add_driver(sources, *function, language, languages_) : std::vector{sources};
  } catch (const SourceFault& fault) {
    return {.log = fmt::format("{}: {}\n", source.path.string(), fault.what()), .notes = notes};
  }
  std::optional<Compilation> first_failure;
  for (const Sources& sources : attempts) {
    Compilation compilation = compile_sources(sources, language, problem.limits);
    compilation.notes = notes;
    if (compilation.program) {
      compilation.program->is_function = function.has_value();
      std::ranges::copy(problem.environment, std::back_inserter(compilation.program->environment));
      return compilation;
    }
    if (!first_failure) first_failure = std::move(compilation);
    if (first_failure->was_stopped) break;
  }
  require_working(language);
  return std::move(first_failure).value();
}

Compilation Compiler::compile_sources(const Sources& sources, const Language& language,
                                      const Limits& limits) {
  const Toolchain& toolchain = toolchains_.find(language);
  const std::string bin = std::string(kProgramFolder) + "/bin";
  Program program{
      .language = &language,
      .command = expand(language.run, sources, toolchain, bin),
      .environment = expand(environment_for(language, toolchain), sources, toolchain, bin),
      .view = view_of(toolchain),
      .file_name = fs::path(sources.main_file).filename(),
      .shown_name = sources.shown_name};
  for (const std::string& name : sources.work_files)
    program.work_files[name] = sources.files.at(name).size();
  RunRequest request{.command = expand(language.compile, sources, toolchain, kWorkFolder),
                     .environment = program.environment,
                     .directory = source_folder(),
                     .view = program.view,
                     .limits = compile_limits(language, limits),
                     .may_fork = true,
                     .streams = Streams::kMerged,
                     .return_work_folder = true};
  // A limit in the environment is meant for the program, not for its compiler.
  std::erase_if(request.environment, [](const std::string& variable) {
    return variable.find("{memory_mib") != std::string::npos;
  });
  const auto retry_command = expand(language.retry_compile, sources, toolchain, kWorkFolder);

  Hasher hasher;
  // Without the sandbox a compiler could have read anything, and paths differ between sandboxes.
  hasher.add_field(name_of(runner_.isolation()));
  hasher.add_field(toolchain.identity);
  for (const auto& words : {request.command, retry_command, request.environment, language.keep}) {
    hasher.add_field(join(words, "\n"));
  }
  for (const auto& [name, text] : sources.files) hasher.add_field(name).add_field(text);
  const std::string key = hasher.finish_hex();
  program.identity = hasher.add_field(key).add_field(join(program.command, "\n")).finish_hex();

  const Build built = builds_.get_if(
      key, [&] { return find_or_build(key, sources, language, request, retry_command); },
      [&](const Build& made) { return made.folder || !forgets_failures_; });
  program.view.program = built.folder.value_or(kProgramFolder);
  const std::string log = program.with_own_names(built.log);
  if (!built.folder) return {.log = log, .was_stopped = built.was_stopped};
  return {std::move(program), log};
}

Compiler::Build Compiler::find_or_build(const std::string& key, const Sources& sources,
                                        const Language& language, RunRequest request,
                                        const std::vector<std::string>& retry_command) {
  if (const auto folder = store_.find_folder(key))
    return {folder, read_whole(open_file(*folder / "log"))};
  const bool has_shortcut = may_precompile_ && !language.precompile.empty() &&
                            can_use_precompiled(sources, language.precompile);
  if (const auto header = has_shortcut ? precompiled_header(language) : std::nullopt) {
    RunRequest quick = request;
    quick.view.visible.push_back(*header);
    quick.command.insert(quick.command.end(), {"-include", *header + "/header"});
    // An error counts only when the plain command gives it too.
    Build built = build(key, sources, language, quick);
    if (built.folder || built.was_stopped) return built;
  }
  Build first = build(key, sources, language, request);
  if (first.folder || retry_command.empty() || !language.retry_if.is_in(first.log)) return first;
  request.command = retry_command;
  Build second = build(key, sources, language, request);
  return second.folder ? second : first;
}

/// Its folder.
std::optional<std::string> Compiler::precompiled_header(const Language& language) {
  const std::optional<Language> recipe = for_precompiling(language);
  if (!recipe) return std::nullopt;
  const std::string text = fmt::format("#include <{}>\n", language.precompile);
  const auto built = compile_sources(sources_from_text(text, *recipe), *recipe).program;
  return built ? std::optional(built->view.program + "/bin") : std::nullopt;
}

Compiler::Build Compiler::build(const std::string& key, const Sources& sources,
                                const Language& language, RunRequest request) {
  const TemporaryFolder scratch(store_.scratch());
  const fs::path draft = scratch.path() / "program";
  for (const auto& [name, text] : sources.files) {
    const fs::path file = draft / "src" / name;
    create_readable_folders(file.parent_path());
    write_all(create_file(file, 0555), text, file.native());
  }
  create_readable_folders(draft / "bin");
  std::string log;
  if (!language.compile.empty()) {
    request.view.program = draft;
    const Fd output = memory_file();
    const RunResult result =
        runner_.run(request, {.output = output.get()}, [&](const RunResult& run, const Fd& work) {
          if (ended_well(run)) copy_artifacts(work, language.keep, draft / "bin");
        });
    log = replace_all(read_log(output), draft.native(), kProgramFolder);
    if (result.exceeded || (log.empty() && !ended_well(result))) {
      log += fmt::format("{}the compiler failed: {}\n", log.empty() ? "" : "\n",
                         classify(result, request.limits, {}).message);
    }
    if (!ended_well(result)) return {.log = log, .was_stopped = result.exceeded.has_value()};
  }
  write_all(create_file(draft / "log", 0444), log, "the compiler's log");
  return {store_.put_folder(key, draft), log};
}

View Compiler::view_of(const Toolchain& toolchain) const {
  View view{.visible = toolchain.folders};
  for (const fs::path& folder : hidden_) {
    const auto shows = [&](const std::string& visible) { return is_within(folder, visible); };
    if (is_system_path(folder) || std::ranges::any_of(view.visible, shows)) {
      view.hidden.push_back(folder);
    }
  }
  return view;
}

std::vector<std::string> Compiler::tools_of(const Language& language) {
  std::vector<std::string> paths;
  for (const auto& tool : toolchains_.find(language).placeholders) paths.push_back(tool.second);
  return paths;
}

void Compiler::require_working(const Language& language) {
  if (const auto& fault = sample_faults_.get(language.id, [&] { return try_sample(language); })) {
    throw JudgeError(
        fmt::format("{} does not work in the sandbox; check its \"tools\" and "
                    "\"mounts\" in languages.yaml. A trivial program gives:\n{}",
                    language.name, trim(*fault)));
  }
}

std::optional<std::string> Compiler::try_sample(const Language& language) {
  if (language.sample.empty()) return std::nullopt;
  const Compilation sample =
      compile_sources(sources_from_text(language.sample, language), language);
  if (!sample.program) return sample.log;
  const RunRequest request = sample.program->request({.time = language.compile_time});
  const RunResult result = runner_.capture(request).result;
  if (ended_well(result)) return std::nullopt;
  return sample.program->judge(request, result).message;
}

}  // namespace judge

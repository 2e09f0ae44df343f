// An entry of the cache is a folder with src/ (what was compiled), bin/ (what the compiler made)
// and log (what it said). A compile error is not cached: it may have been the machine's doing.

#include "language/compiler.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "execute/output_files.hpp"
#include "language/commands.hpp"
#include "language/driver.hpp"
#include "language/executable.hpp"
#include "language/hints.hpp"
#include "language/precompiled.hpp"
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

bool is_reference_of(const Problem& problem, const ProgramSource& source) {
  return source.author == Author::kSetter && problem.authoring.reference &&
         source.path == problem.authoring.reference->path;
}

Language with_newer_standard(Language language) {
  for (auto* command : {&language.compile, &language.retry_compile}) {
    std::ranges::replace_if(
        *command, [](const std::string& word) { return word.starts_with("-std="); },
        language.newer_standard.option);
  }
  return language;
}

/// All that can change what a built program does, or how a run of it is judged.
std::string identity_of_runs(const std::string& build_key, const Program& program) {
  const Language& language = *program.language;
  const Allowance& allowance = language.allowance;
  std::vector<std::string> parts{
      build_key,
      identity_of(program.command),
      identity_of(program.environment),
      identity_of(language.signs.out_of_memory),
      identity_of(language.signs.crash),
      identity_of(language.signs.uncaught),
      fmt::format("{} {} {} {} {}", language.may_fork, allowance.time_factor,
                  allowance.extra_time.count(), allowance.memory_factor, allowance.extra_memory)};
  for (const auto& file : program.work_files) parts.push_back(file.first);
  for (const Hint& hint : program.hints)
    parts.insert(parts.end(), {hint.in_failure.expression(), hint.advice});
  return identity_of(parts);
}

/// Whether `run` starts a product of the compiler that is not there, or is no program.
bool lacks_executable(const Program& program) {
  const Language& language = *program.language;
  return std::ranges::any_of(language.keep, [&](const std::string& name) {
    return language.run[0] == "{bin}/" + name &&
           !can_be_started(fs::path(program.view.program) / "bin" / name, program.view);
  });
}

void check_rules(const Problem& problem, const Sources& sources, const Language& language) {
  if (!problem.judging.languages.empty() && !language.is_any_of(problem.judging.languages)) {
    throw SourceFault(fmt::format("this problem does not allow {}, only {}", language.name,
                                  join(problem.judging.languages, ", ")));
  }
  Bytes size = 0;
  for (const auto& file : sources.files) size += file.second.size();
  if (size > problem.judging.limits.code.value_or(size)) {
    throw SourceFault(fmt::format("its sources are larger than the problem's limit of {}",
                                  format_size(problem.judging.limits.code.value())));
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
  const Signature* function = problem.judging.function();
  Sources sources;
  std::vector<Sources> attempts;
  try {
    sources = read_sources(source, language,
                           function ? std::optional(function_pattern(*function)) : std::nullopt);
    if (!is_reference_of(problem, source)) check_rules(problem, sources, language);
    name_files(sources, language);
    add_included(sources, problem.judging.included, language);
    attempts =
        function ? add_driver(sources, *function, language, languages_) : std::vector{sources};
    require_distinct_names(attempts[0]);
  } catch (const SourceFault& fault) {
    return {.log = fmt::format("{}: {}\n", source.path.string(), fault.what()),
            .notes = sources.notes};
  }
  Compilation result = compile_attempts(attempts, language, problem, !source.language.empty());
  result.notes = sources.notes;
  result.garbled_code = sources.garbled_code;
  if (result.program) {
    result.program->is_function = function != nullptr;
    const std::optional<std::string> fault = find_start_fault(*result.program);
    result.program->set_variables(problem.judging.environment);
    if (!fault) return result;
    result.program.reset();
    result.log += *fault;
  }
  require_working(language);
  const std::string advice = advice_on(Verdict::kCE, result.log, hints_for(sources, language));
  if (!advice.empty()) result.log.insert(0, "hint: " + advice + '\n');
  return result;
}

/// The first that succeeds, or else the first failure.
Compilation Compiler::compile_attempts(const std::vector<Sources>& attempts,
                                       const Language& language, const Problem& problem,
                                       bool is_language_stated) {
  const auto compile_in = [&](bool is_newer) {
    const Language dialect = is_newer ? with_newer_standard(language) : language;
    std::optional<Compilation> first_failure;
    for (const Sources& sources : attempts) {
      Compilation compilation = compile_sources(sources, dialect, problem.judging.limits);
      if (compilation.program) {
        compilation.program->language = &language;
        return compilation;
      }
      if (!first_failure) first_failure = std::move(compilation);
      if (first_failure->was_stopped) break;
    }
    return std::move(first_failure).value();
  };
  const NewerStandard& newer = language.newer_standard;
  const bool is_of_format = std::ranges::any_of(newer.formats, [&](const std::string& name) {
    return problem.origin.format.starts_with(name);
  });
  const bool starts_newer = is_of_format && !is_language_stated;
  Compilation first = compile_in(starts_newer);
  if (first.program || first.was_stopped || !(is_of_format || newer.is_missed_in.is_in(first.log)))
    return first;
  Compilation second = compile_in(!starts_newer);
  return second.program ? second : first;
}

/// Why what the compiler made cannot start, as when a runtime finds no main method or function in
/// it. None of the program's own code runs.
std::optional<std::string> Compiler::find_start_fault(const Program& program) {
  if (lacks_executable(program))
    return program.shown_name + ": it does not compile to a program that can start\n";
  const Language& language = *program.language;
  const bool has_trial = program.is_function ? language.driver && language.driver->checks_signature
                                             : !language.dry_run.empty();
  if (!has_trial) return std::nullopt;
  const std::string key = sha256_hex("starts" + program.identity + identity_of(language.dry_run));
  if (store_.recall(key)) return std::nullopt;
  RunRequest request = program.request({.time = language.compile_time});
  if (program.is_function) {
    request.environment.push_back(fmt::format("{}=0", kCallsVariable));
  } else {
    request.command.insert(request.command.begin() + 1, language.dry_run.begin(),
                           language.dry_run.end());
  }
  const RunResult result = runner_.capture(request).result;
  if (ended_well(result)) store_.remember(key, store_.put_text(""));
  // A trial that was stopped shows nothing, so the tests decide.
  if (ended_well(result) || result.exceeded || result.exit.signal != 0) return std::nullopt;
  return fmt::format("{}: {}\n", program.shown_name,
                     trim(program.with_own_names(result.error_tail)));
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
      .shown_name = sources.shown_name,
      .hints = hints_for(sources, language)};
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
  hasher.add_field(identity_of(request.limits)).add_field(language.retry_if.expression());
  for (const auto& words :
       {request.command, retry_command, request.environment, language.keep, toolchain.folders})
    hasher.add_field(identity_of(words));
  for (const auto& [name, text] : sources.files) hasher.add_field(name).add_field(text);
  const std::string key = hasher.finish_hex();
  program.identity = identity_of_runs(key, program);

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
  if (auto fault = find_start_fault(*sample.program)) return fault;
  const RunRequest request = sample.program->request({.time = language.compile_time});
  const RunResult result = runner_.capture(request).result;
  if (ended_well(result)) return std::nullopt;
  return sample.program->judge(request, result).message;
}

}  // namespace judge

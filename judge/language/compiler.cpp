// An entry of the cache is a folder with src/ (what was compiled), bin/ (what the compiler made)
// and log (what it said). A compile error is not cached: it may have been the machine's doing.

#include "language/compiler.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/serialise.hpp"
#include "base/text.hpp"
#include "execute/caching_executor.hpp"
#include "language/commands.hpp"
#include "language/driver.hpp"
#include "language/driver_edits.hpp"
#include "language/driver_file.hpp"
#include "language/executable.hpp"
#include "language/hints.hpp"
#include "language/outputs.hpp"
#include "language/precompiled.hpp"
#include "language/quick_start.hpp"
#include "sandbox/view.hpp"

namespace judge::language {
namespace {

constexpr Bytes kLongestLog = 64 * kKiB;

std::string source_folder() {
  return std::string(sandbox::kProgramFolder) + "/src";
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
  values.insert({{"{src}", source_folder()}, {"{bin}", bin}, {"{work}", sandbox::kWorkFolder}});
  return expand_command(words, sources, std::move(values));
}

std::vector<std::string> environment_for(const Language& language, const Toolchain& toolchain) {
  std::vector<std::string> environment = language.environment;
  environment.insert(environment.end(), {"PATH=" + toolchain.search_path, "HOME={work}",
                                         "TMPDIR={work}", "LANG=C.UTF-8", "ONLINE_JUDGE=1"});
  return environment;
}

Language with_newer_standard(Language language) {
  for (auto* command : {&language.compile, &language.retry_compile}) {
    std::ranges::replace_if(
        *command, [](const std::string& word) { return word.starts_with("-std="); },
        language.newer_standard.option);
  }
  return language;
}

Language with_defines(Language language, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (!language.define.empty())
      language.added_options.push_back(replace_all(language.define, "{name}", name));
  }
  return language;
}

/// Whether `run` starts a product of the compiler that is not there, or is no program.
bool lacks_executable(const Program& program) {
  const Language& language = *program.language;
  return std::ranges::any_of(language.keep, [&](const std::string& name) {
    return language.run[0] == "{bin}/" + name &&
           !can_be_started(fs::path(program.folder()) / "bin" / name, program.start.program.view);
  });
}

void check_rules(const Judging& judging, const Sources& sources, const Language& language) {
  if (!judging.languages.empty() && !language.is_any_of(judging.languages)) {
    throw SourceFault(fmt::format("this problem does not allow {}, only {}", language.name,
                                  join(judging.languages, ", ")));
  }
  Bytes size = 0;
  for (const auto& file : sources.files) size += file.second.size();
  if (size > judging.limits.code.value_or(size)) {
    throw SourceFault(fmt::format("its sources are larger than the problem's limit of {}",
                                  format_size(judging.limits.code.value())));
  }
}

std::string read_log(const execute::Data& output) {
  return output.read(kLongestLog) +
         (output.size() > kLongestLog ? "\n[the rest is left out]\n" : "");
}

void write_program_file(const fs::path& path, const execute::Data& data) {
  create_readable_folders(path.parent_path());
  const Fd file = create_file(path, 0555);
  data.copy_to([&](std::string_view chunk) { write_all(file, chunk, path.native()); });
}

}  // namespace

Compiler::Compiler(const Languages& languages, Store& store, execute::Executor& executor,
                   const std::vector<fs::path>& hidden, bool may_precompile)
    : languages_(languages),
      store_(store),
      executor_(executor),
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

Compilation Compiler::compile_for(const Judging& judging, const ProgramSource& source,
                                  const Language& language) {
  if (&language == &outputs_language()) return gather_outputs(judging, source, store_);
  const Signature* function = judging.function();
  Sources sources;
  std::vector<Sources> attempts;
  try {
    sources = read_sources(source, language,
                           function ? std::optional(function_pattern(*function)) : std::nullopt);
    if (!source.is_reference) check_rules(judging, sources, language);
    name_files(sources, language);
    add_included(sources, judging.included, language);
    attempts = function ? add_driver(sources, *function, language, languages_, toolchains_)
                        : std::vector{sources};
    require_distinct_names(attempts[0]);
  } catch (const SourceFault& fault) {
    return {.log = fmt::format("{}: {}\n", source.path.string(), fault.what()),
            .notes = sources.notes};
  }
  Compilation result = compile_attempts(attempts, language, judging, !source.language.empty());
  result.notes = sources.notes;
  result.garbled_code = sources.garbled_code;
  const bool cannot_start = result.program.has_value();  // unless it is returned below
  if (result.program) {
    if (function) result.program->make_function();
    const std::optional<std::string> fault = find_start_fault(*result.program);
    result.program->set_variables(judging.environment);
    if (!fault) return result;
    result.program.reset();
    result.log += *fault;
  }
  require_working(language);
  if (function) result.log.insert(0, explain_misfit(judging, language, result.log, cannot_start));
  const std::string advice = advice_on(Verdict::kCE, result.log, hints_for(sources, language));
  if (!advice.empty()) result.log.insert(0, "hint: " + advice + '\n');
  return result;
}

/// The signature that a failed function should have had, if that is the likely cause. Throws
/// JudgeError if not even the starter code compiles, for then the driver is at fault.
std::string Compiler::explain_misfit(const Judging& judging, const Language& language,
                                     const std::string& log, bool cannot_start) {
  const Signature& signature = *judging.function();
  const Starter starter = starter_for(signature, language, languages_);
  if (!cannot_start && !starter.misfit.is_in(log)) return "";
  if (!starter.code.empty()) {
    const Sources sources = sources_from_text(starter.code, language);
    Compilation stub = compile_attempts(
        add_driver(sources, signature, language, languages_, toolchains_), language, {}, true);
    if (stub.program) stub.program->make_function();
    if (const auto fault = stub.program ? find_start_fault(*stub.program) : stub.log) {
      throw JudgeError(
          fmt::format("the driver of {} does not work for {}. Its starter code gives:\n{}",
                      language.name, to_string(signature), trim(*fault)));
    }
  }
  return fmt::format("hint: the problem asks for{}{}\n", signature.is_class() ? '\n' : ' ',
                     starter.signature);
}

/// The first that succeeds, or else the first failure.
Compilation Compiler::compile_attempts(const std::vector<Sources>& attempts,
                                       const Language& language, const Judging& judging,
                                       bool is_language_stated) {
  const auto compile_in = [&](bool is_newer) {
    const Language dialect =
        with_defines(is_newer ? with_newer_standard(language) : language, judging.defines);
    std::optional<Compilation> first_failure;
    for (const Sources& sources : attempts) {
      Compilation compilation = compile_sources(sources, dialect, judging.limits);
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
    return judging.compiles_like.starts_with(name);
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
  const bool has_trial = program.is_function
                             ? find_driver(language, languages_).value().checks_signature
                             : !language.dry_run.empty();
  if (!has_trial) return std::nullopt;
  execute::Action action = program.action({.time = language.compile_time});
  if (program.is_function) {
    action.environment.push_back(fmt::format("{}=0", kCallsVariable));
  } else {
    action.command.insert(action.command.begin() + static_cast<long>(action.program.quick.place),
                          language.dry_run.begin(), language.dry_run.end());
  }
  const RunResult result = execute::CachingExecutor(executor_, store_).run(action).run;
  // A trial that was stopped shows nothing, so the tests decide.
  if (ended_well(result) || result.exceeded || result.exit.signal != 0) return std::nullopt;
  return fmt::format("{}: {}\n", program.shown_name,
                     trim(program.with_own_names(result.error_tail)));
}

Compilation Compiler::compile_sources(Sources sources, const Language& language,
                                      const Limits& limits) {
  auto unedited =
      language.tracing == Tracing::kGcc ? std::make_shared<const Sources>(sources) : nullptr;
  edit_sources(sources, language.edits, language);  // first, so that the cache's key has them
  sources.files.insert(language.added_files.begin(), language.added_files.end());
  const Toolchain& toolchain = toolchains_.find(language);
  const auto compile_command = [&](std::vector<std::string> words) {
    if (!words.empty())
      words.insert(words.end(), language.added_options.begin(), language.added_options.end());
    return expand(words, sources, toolchain, sandbox::kWorkFolder);
  };
  const std::string bin = std::string(sandbox::kProgramFolder) + "/bin";
  const auto environment = expand(environment_for(language, toolchain), sources, toolchain, bin);
  // Without the sandbox a compiler could have read anything, and paths differ between sandboxes.
  execute::Action action{.program = {digest_of(executor_.isolation(), toolchain.identity,
                                               toolchain.folders, sources.files),
                                     view_of(toolchain)},
                         .command = compile_command(language.compile),
                         .environment = environment,
                         .directory = source_folder(),
                         .limits = compile_limits(language, limits),
                         .may_fork = true,
                         .streams = sandbox::Streams::kMerged,
                         .output_files = language.keep};
  // A limit in the environment is meant for the program, not for its compiler.
  std::erase_if(action.environment, [](const std::string& variable) {
    return variable.find("{memory_mib") != std::string::npos;
  });
  const auto retry_command = compile_command(language.retry_compile);
  const std::string key = digest_of(action, retry_command, language.retry_if.expression());
  const std::string prepared = prepared_folder(language, key);
  // After the key, since these options change nothing that the compiler makes.
  const auto options = usable_options(language.quick_start.compile_options, prepared);
  if (!options.empty() && !action.command.empty()) {
    action.command.insert(action.command.begin() + 1, options.begin(), options.end());
    action.program.view.prepared = prepared;
  }
  const Build built = builds_.get_if(
      key, [&] { return find_or_build(key, sources, language, action, retry_command); },
      [&](const Build& made) { return made.folder || !forgets_failures_; });

  Program program{
      .language = &language,
      .start = {.program = {key, action.program.view, quick_start_for(sources, language, prepared)},
                .command = expand(language.run, sources, toolchain, bin),
                .environment = environment,
                .may_fork = language.may_fork},
      .file_name = fs::path(sources.main_file).filename(),
      .shown_name = sources.shown_name,
      .hints = hints_for(sources, language),
      .cells = cells_of(sources),
      .sources = std::move(unedited)};
  program.start.program.view.prepared = prepared;
  program.start.program.view.program = built.folder.value_or(sandbox::kProgramFolder);
  for (const std::string& name : sources.work_files) {
    const std::string& bytes = sources.files.at(name);
    program.start.files[name] =
        execute::Data({sha256_hex(bytes), bytes.size()}, program.folder() + "/src/" + name);
  }
  const std::string log = program.with_own_names(built.log);
  if (!built.folder) return {.log = log, .was_stopped = built.was_stopped};
  return {std::move(program), log};
}

Compiler::Build Compiler::find_or_build(const std::string& key, const Sources& sources,
                                        const Language& language, execute::Action action,
                                        const std::vector<std::string>& retry_command) {
  if (const auto folder = store_.find_folder(key))
    return {folder, read_whole(open_file(*folder / "log"))};
  const bool has_shortcut = may_precompile_ && !language.precompile.empty() &&
                            can_use_precompiled(sources, language.precompile);
  if (const auto header = has_shortcut ? precompiled_header(language) : std::nullopt) {
    execute::Action quick = action;
    quick.program.view.visible.push_back(*header);
    quick.command.insert(quick.command.end(), {"-include", *header + "/header"});
    // An error counts only when the plain command gives it too.
    Build built = build(key, sources, language, quick);
    if (built.folder || built.was_stopped) return built;
  }
  Build first = build(key, sources, language, action);
  if (first.folder || retry_command.empty() || !language.retry_if.is_in(first.log)) return first;
  action.command = retry_command;
  Build second = build(key, sources, language, action);
  return second.folder ? second : first;
}

/// Empty if the language has none, or none yet. An archive takes seconds to make, so the first
/// program that a cache meets does without.
std::string Compiler::prepared_folder(const Language& language, const std::string& program_key) {
  const QuickStartRecipe& recipe = language.quick_start;
  if (recipe.has_warm_parent) {
    if (!can_have_warm_parent(language)) return "";
  } else {
    if (recipe.prepare.empty() || !may_precompile_) return "";
    const std::string& first = first_programs_.get(language.id, [&]() -> std::string {
      const std::string mark = digest_of("has been used", toolchains_.find(language).identity);
      if (store_.recall(mark)) return "";
      store_.remember(mark, "yes");
      return program_key;
    });
    if (first == program_key) return "";
  }
  return prepared_.get(digest_of(language.id, language.environment), [&]() -> std::string {
    const auto built = compile_sources(preparing_sources(), for_preparing(language)).program;
    return built ? built->folder() : "";
  });
}

/// Its folder.
std::optional<std::string> Compiler::precompiled_header(const Language& language) {
  const std::optional<Language> recipe = for_precompiling(language);
  if (!recipe) return std::nullopt;
  const std::string text = fmt::format("#include <{}>\n", language.precompile);
  const auto built = compile_sources(sources_from_text(text, *recipe), *recipe).program;
  return built ? std::optional(built->folder() + "/bin") : std::nullopt;
}

Compiler::Build Compiler::build(const std::string& key, const Sources& sources,
                                const Language& language, execute::Action action) {
  const TemporaryFolder scratch(store_.scratch());
  const fs::path draft = scratch.path() / "program";
  for (const auto& [name, text] : sources.files)
    write_program_file(draft / "src" / name, execute::Data(text));
  create_readable_folders(draft / "bin");
  std::string log;
  if (!language.compile.empty()) {
    action.program.view.program = draft;
    const execute::Outcome outcome = executor_.run(action);
    const RunResult& result = outcome.run;
    log = replace_all(read_log(outcome.output), draft.native(), sandbox::kProgramFolder);
    if (result.exceeded || (log.empty() && !ended_well(result))) {
      log += fmt::format("{}the compiler failed: {}\n", log.empty() ? "" : "\n",
                         classify(result, action.limits, {}).message);
    }
    if (!ended_well(result)) return {.log = log, .was_stopped = result.exceeded.has_value()};
    for (const auto& [name, data] : outcome.files) write_program_file(draft / "bin" / name, data);
  }
  write_all(create_file(draft / "log", 0444), log, "the compiler's log");
  return {store_.put_folder(key, draft), log};
}

sandbox::View Compiler::view_of(const Toolchain& toolchain) const {
  sandbox::View view{.visible = toolchain.folders};
  for (const fs::path& folder : hidden_) {
    const auto shows = [&](const std::string& visible) { return is_within(folder, visible); };
    if (sandbox::is_system_path(folder) || std::ranges::any_of(view.visible, shows)) {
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
  const execute::Action action = sample.program->action({.time = language.compile_time});
  const RunResult result = executor_.run(action).run;
  if (ended_well(result)) return std::nullopt;
  return sample.program->judge(action.limits, result).message;
}

}  // namespace judge::language

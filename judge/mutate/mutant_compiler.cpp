#include "mutate/mutant_compiler.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/error.hpp"
#include "language/driver.hpp"
#include "language/driver_file.hpp"
#include "language/precompiled.hpp"
#include "mutate/schema.hpp"

namespace judge::mutate {
namespace {

constexpr std::size_t kMostInSchema = 300;
/// HotSpot only interprets a method of more than 8,000 bytes.
constexpr std::size_t kMostInJavaSchema = 150;
/// Fewer do not pay for the headers that one more compilation must read.
constexpr std::size_t kLeastForAnotherSchema = 60;
constexpr unsigned kMostSchemaTries = 6;
constexpr std::size_t kLeastToPrecompile = 5;
constexpr auto kLeastTimeToPrecompile = std::chrono::seconds(15);
constexpr Bytes kNeverTrimmed = 1024 * kGiB;

std::vector<fs::path> hidden_from_mutants(const Problem& problem,
                                          const evaluate::Context& context) {
  std::vector<fs::path> hidden = folders_of(problem);
  hidden.push_back(context.store.root());
  return hidden;
}

/// A function that fails to compile is tried again with implied includes, which for an invalid
/// mutant is slow and in vain.
language::Language without_needless_prelude(const Problem& problem, const MutatedFile& file,
                                            evaluate::Context& context) {
  language::Language language = *file.language;
  const auto driver = language::find_driver(language, context.languages);
  if (!problem.judging.function() || !driver || !driver->prelude_unless.is_in(file.text))
    return language;
  language.driver_keys.push_back(parse_yaml("prelude: ''", "mutate"));
  const bool compiles =
      context.compiler.compile_for(problem.judging, problem.authoring.reference.value(), language)
          .program.has_value();
  return compiles ? language : *file.language;
}

/// The #include <…> lines before anything that could change what they mean.
std::string system_includes(std::string_view source) {
  std::string includes;
  for (const std::string& header : language::leading_includes(source)) {
    if (!header.starts_with('<')) break;
    includes += "#include" + header + '\n';
  }
  return includes;
}

}  // namespace

MutatedFile read_mutated_file(const Problem& problem, const language::Languages& languages) {
  if (!problem.authoring.reference)
    throw InputError("the problem has no reference to mutate; name one with \"reference\"");
  const ProgramSource& source = *problem.authoring.reference;
  const language::Language& language = language::language_of(source, languages);
  const bool is_python = language.is("python") || language.is("python2");
  const bool is_java = language.is("java");
  if (!is_python && !is_java && !language.is("cpp") && !language.is("c")) {
    throw InputError(
        fmt::format("{}: the reference is in {}; only C, C++, Java and Python can be mutated",
                    source.place, language.name));
  }
  try {
    Sources sources = language::read_sources(
        source, language,
        problem.judging.function()
            ? std::optional(language::function_pattern(*problem.judging.function()))
            : std::nullopt);
    const fs::path real = fs::weakly_canonical(fs::absolute(source.path));
    return {&language,
            is_python ? Dialect::kPython
            : is_java ? Dialect::kJava
                      : Dialect::kC,
            fs::is_directory(real) ? real / sources.main_file : real,
            std::move(sources.files.at(sources.main_file))};
  } catch (const language::SourceFault& fault) {
    throw InputError(fmt::format("{}: the reference: {}", source.place, fault.what()));
  }
}

MutantCompiler::Toolset::Toolset(language::Language changed, const Problem& problem,
                                 evaluate::Context& context, Store& store)
    : language(std::move(changed)),
      compiler(context.languages, store, context.executor, hidden_from_mutants(problem, context)) {}

MutantCompiler::MutantCompiler(const Problem& problem, const MutatedFile& file,
                               evaluate::Context& context)
    : problem_(problem),
      file_(file),
      mutations_(find_mutations(file.text, file.dialect, problem.judging.function() != nullptr)),
      context_(context),
      store_(context.store.scratch() / "mutants", kNeverTrimmed),
      plain_(without_needless_prelude(problem, file, context), problem, context, store_) {
  for (const Mutation& mutation : mutations_) mutants.push_back({mutation});
}

language::Compilation MutantCompiler::compile(std::string text, Toolset& tools) {
  ProgramSource source = problem_.authoring.reference.value();
  Surroundings surroundings = source.surroundings ? *source.surroundings : Surroundings();
  surroundings.made_files[file_.path] = std::move(text);
  source.surroundings = std::make_shared<const Surroundings>(std::move(surroundings));
  return tools.compiler.compile_for(problem_.judging, source, tools.language);
}

void MutantCompiler::precompile_includes() {
  const auto driver = language::find_driver(plain_.language, context_.languages);
  const bool is_implied =
      problem_.judging.function() && driver && !driver->prelude_unless.is_in(file_.text);
  const std::string includes = system_includes(is_implied ? driver->prelude : file_.text);
  const auto header = includes.empty() ? std::nullopt : language::for_precompiling(plain_.language);
  if (!header) return;
  const fs::path name = "/" + plain_.language.source_name;
  const ProgramSource source{.path = name,
                             .surroundings = std::make_shared<Surroundings>(
                                 Surroundings{.made_files = {{name, includes}}})};
  const std::optional<language::Program> built = plain_.compiler.compile(source, *header).program;
  if (!built) return;
  // It needs a compiler that has not met the language, as the sandbox must show more.
  language::Language language = plain_.language;
  language.mounts.push_back(built->folder() + "/bin");
  language.compile.insert(language.compile.begin() + 1,
                          {"-include", language.mounts.back() + "/header"});
  precompiled_.emplace(std::move(language), problem_, context_, store_);
  try {
    if (!compile(file_.text, *precompiled_).program) precompiled_.reset();
  } catch (const JudgeError&) {
    precompiled_.reset();  // not even the language's sample compiles this way
  }
}

std::optional<language::Program> MutantCompiler::build_alone(const Mutant& mutant) {
  Toolset& tools = precompiled_ ? *precompiled_ : plain_;
  std::optional<language::Program> program =
      compile(apply_edits(file_.text, mutant.mutation.edits), tools).program;
  for (const std::vector<SourceEdit>& edits : mutant.mutation.wider_edits) {
    if (!program) program = compile(apply_edits(file_.text, edits), tools).program;
  }
  return program;
}

const language::Program& MutantCompiler::program_of(Mutant& mutant) {
  if (!mutant.program) mutant.program = build_alone(mutant);
  if (mutant.program) return *mutant.program;
  throw JudgeError(fmt::format(
      "the mutant \"{}\" compiled before, but not now; try again, or run \"judge cache clean\"",
      mutant.mutation.change));
}

void MutantCompiler::build_together(MutantRunner& runner, stress::Clock::time_point deadline) {
  std::vector<std::size_t> all;
  std::size_t built_alone = 0;
  for (std::size_t i = 0; i < mutations_.size(); ++i) {
    if (mutants[i].is_settled()) continue;
    if (mutations_[i].site) all.push_back(i);
    if (!mutations_[i].site && !mutations_[i].is_milder) ++built_alone;
  }
  const unsigned precompiles = file_.dialect == Dialect::kC && built_alone >= kLeastToPrecompile &&
                                       deadline - stress::Clock::now() > kLeastTimeToPrecompile
                                   ? 1
                                   : 0;
  const std::size_t most = file_.dialect == Dialect::kJava ? kMostInJavaSchema : kMostInSchema;
  const std::size_t count = std::max((all.size() + most - 1) / most,
                                     std::min<std::size_t>(context_.pool.cores() - precompiles,
                                                           all.size() / kLeastForAnotherSchema));
  context_.pool.for_each(count + precompiles, [&](std::size_t part) {
    if (part == count) return precompile_includes();
    context_.progress({"compiling", part, count, "mutants"});
    const auto start_of = [&](std::size_t index) {
      return all.begin() + static_cast<std::ptrdiff_t>(all.size() * index / count);
    };
    build_schema({start_of(part), start_of(part + 1)}, kMostSchemaTries, runner, deadline);
  });
}

/// Leaves out the mutants that the compiler blames, or else tries each half by itself.
void MutantCompiler::build_schema(std::vector<std::size_t> chosen, unsigned tries,
                                  MutantRunner& runner, stress::Clock::time_point deadline) {
  if (chosen.size() < 2 || tries == 0 || stress::Clock::now() >= deadline) return;
  const std::string text = write_schema(file_.text, file_.dialect, mutations_, chosen);
  const language::Compilation schema = compile(text, plain_);
  if (schema.program && runner.passes_like_reference(*schema.program)) {
    for (const std::size_t index : chosen) {
      mutants[index]
          .program.emplace(*schema.program)
          .start.environment.push_back(schema_setting(index));
      mutants[index].shares_binary = true;
    }
    return;
  }
  const std::set<std::size_t> blamed = blame_for_errors(
      file_.dialect == Dialect::kJava ? with_schema_lines(schema.log, text) : schema.log,
      mutations_, chosen);
  if (!blamed.empty()) {
    std::erase_if(chosen, [&](std::size_t index) { return blamed.contains(index); });
    return build_schema(std::move(chosen), tries - 1, runner, deadline);
  }
  const auto middle = chosen.begin() + static_cast<std::ptrdiff_t>(chosen.size() / 2);
  build_schema({chosen.begin(), middle}, tries - std::min(tries, 2U), runner, deadline);
  build_schema({middle, chosen.end()}, tries - std::min(tries, 2U), runner, deadline);
}

}  // namespace judge::mutate

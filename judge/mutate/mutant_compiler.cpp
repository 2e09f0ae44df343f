#include "mutate/mutant_compiler.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/error.hpp"
#include "language/driver.hpp"
#include "language/driver_file.hpp"
#include "mutate/precompile.hpp"
#include "mutate/schema.hpp"

namespace judge::mutate {
namespace {

constexpr std::size_t kMostInSchema = 300;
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

}  // namespace

MutatedFile read_mutated_file(const Problem& problem, const language::Languages& languages) {
  if (!problem.authoring.reference)
    throw InputError("the problem has no reference to mutate; name one with \"reference\"");
  const ProgramSource& source = *problem.authoring.reference;
  const language::Language& language = language::language_of(source, languages);
  const bool is_python = language.is("python") || language.is("python2");
  if (!is_python && !language.is("cpp") && !language.is("c")) {
    throw InputError(
        fmt::format("{}: the reference is in {}; only C, C++ and Python can be mutated",
                    source.place, language.name));
  }
  try {
    Sources sources = language::read_sources(
        source, language,
        problem.judging.function()
            ? std::optional(language::function_pattern(*problem.judging.function()))
            : std::nullopt);
    const fs::path real = fs::weakly_canonical(fs::absolute(source.path));
    return {&language, is_python ? Dialect::kPython : Dialect::kC,
            fs::is_directory(real) ? real / sources.main_file : real,
            std::move(sources.files.at(sources.main_file))};
  } catch (const language::SourceFault& fault) {
    throw InputError(fmt::format("{}: the reference: {}", source.place, fault.what()));
  }
}

struct MutantCompiler::SchemaBuild {
  const std::function<bool(const language::Program&)>& is_faithful;
  stress::Clock::time_point deadline;
  Programs programs;
};

MutantCompiler::Toolset::Toolset(language::Language changed, const Problem& problem,
                                 evaluate::Context& context, Store& store)
    : language(std::move(changed)),
      compiler(context.languages, store, context.executor, hidden_from_mutants(problem, context)) {}

MutantCompiler::MutantCompiler(const Problem& problem, const MutatedFile& file,
                               const std::vector<Mutation>& mutations, evaluate::Context& context)
    : problem_(problem),
      file_(file),
      mutations_(mutations),
      context_(context),

      store_(context.store.scratch() / "mutants", kNeverTrimmed),
      plain_(without_needless_prelude(problem, file, context), problem, context, store_) {}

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
  auto language = includes.empty() ? std::nullopt
                                   : with_precompiled(includes, plain_.language, plain_.compiler);
  if (!language) return;
  precompiled_.emplace(std::move(*language), problem_, context_, store_);
  try {
    if (!compile(file_.text, *precompiled_).program) precompiled_.reset();
  } catch (const JudgeError&) {
    precompiled_.reset();  // not even the language's sample compiles this way
  }
}

std::optional<language::Program> MutantCompiler::build_alone(std::size_t mutation) {
  const Mutation& change = mutations_[mutation];
  Toolset& tools = precompiled_ ? *precompiled_ : plain_;
  std::optional<language::Program> program =
      compile(apply_edits(file_.text, change.edits), tools).program;
  for (const std::vector<SourceEdit>& edits : change.wider_edits) {
    if (!program) program = compile(apply_edits(file_.text, edits), tools).program;
  }
  return program;
}

MutantCompiler::Programs MutantCompiler::build_together(
    const std::function<bool(const language::Program&)>& is_faithful,
    stress::Clock::time_point deadline) {
  SchemaBuild build{is_faithful, deadline, Programs(mutations_.size())};
  std::vector<std::size_t> all;
  for (std::size_t i = 0; i < mutations_.size(); ++i) {
    if (mutations_[i].site) all.push_back(i);
  }
  std::size_t built_alone = 0;
  for (const Mutation& mutation : mutations_)
    built_alone += mutation.site || mutation.is_milder ? 0 : 1;
  const unsigned precompiles = file_.dialect == Dialect::kC && built_alone >= kLeastToPrecompile &&
                                       deadline - stress::Clock::now() > kLeastTimeToPrecompile
                                   ? 1
                                   : 0;
  const std::size_t count = std::max((all.size() + kMostInSchema - 1) / kMostInSchema,
                                     std::min<std::size_t>(context_.pool.cores() - precompiles,
                                                           all.size() / kLeastForAnotherSchema));
  context_.pool.for_each(count + precompiles, [&](std::size_t part) {
    if (part == count) return precompile_includes();
    context_.progress({"compiling", part, count, "mutants"});
    const auto start_of = [&](std::size_t index) {
      return all.begin() + static_cast<std::ptrdiff_t>(all.size() * index / count);
    };
    build_schema({start_of(part), start_of(part + 1)}, kMostSchemaTries, build);
  });
  return std::move(build.programs);
}

/// Leaves out the mutants that the compiler blames, or else tries each half by itself.
void MutantCompiler::build_schema(std::vector<std::size_t> chosen, unsigned tries,
                                  SchemaBuild& build) {
  if (chosen.size() < 2 || tries == 0 || stress::Clock::now() >= build.deadline) return;
  const language::Compilation schema =
      compile(write_schema(file_.text, mutations_, chosen), plain_);
  if (schema.program && build.is_faithful(*schema.program)) {
    for (const std::size_t index : chosen) {
      language::Program& program = build.programs[index].emplace(*schema.program);
      program.start.environment.push_back(schema_setting(index));
    }
    return;
  }
  const std::set<std::size_t> blamed = blame_for_errors(schema.log, mutations_, chosen);
  if (!blamed.empty()) {
    std::erase_if(chosen, [&](std::size_t index) { return blamed.contains(index); });
    return build_schema(std::move(chosen), tries - 1, build);
  }
  const auto middle = chosen.begin() + static_cast<std::ptrdiff_t>(chosen.size() / 2);
  build_schema({chosen.begin(), middle}, tries - std::min(tries, 2U), build);
  build_schema({middle, chosen.end()}, tries - std::min(tries, 2U), build);
}

}  // namespace judge::mutate

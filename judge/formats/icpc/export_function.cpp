// A function problem becomes one of standard input and output, whose drivers are included files.

#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/embedded_files.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/icpc/export.hpp"
#include "language/driver.hpp"
#include "language/driver_file.hpp"
#include "language/included_driver.hpp"
#include "language/sources.hpp"

namespace judge::formats {
namespace {

/// Whether the problem allows the language, or one that is like it.
bool allows_family(const IcpcExport& job, const language::Language& family) {
  const std::vector<std::string>& allowed = job.problem.judging.languages;
  return allowed.empty() ||
         std::ranges::any_of(job.context.languages.all(), [&](const language::Language& each) {
           return each.family == family.id && each.is_any_of(allowed);
         });
}

/// A language's own folder hides include/default, so it gets those files too.
Inclusion with_default_files(Inclusion driver, const std::vector<Inclusion>& included) {
  if (std::ranges::count(included, driver.language, &Inclusion::language) > 0) return driver;
  for (const Inclusion& other : included) {
    if (other.language == Inclusion::kDefault)
      driver.files.insert(other.files.begin(), other.files.end());
  }
  return driver;
}

void write_starter(const IcpcExport& job, const language::Language& language,
                   const std::string& code) {
  if (code.empty()) return;
  const fs::path folder =
      job.is_legacy ? "attachments" : "attachments/templates/" + icpc_code(language.id);
  const std::string stem = language.named_by_class ? "Solution" : "solution";
  job.draft.write(folder / (stem + language.extensions[0]), code);
}

Document types_of(const Signature& function) {
  Document arguments = Document::array();
  for (const auto& [name, type] : function.arguments) arguments.push_back(to_string(type));
  return {
      {"name", function.name}, {"arguments", arguments}, {"result", to_string(function.result())}};
}

/// Under a name that no included file replaces, and by which a driver finds it among others.
void rename_main_file(Sources& sources, const language::Language& language) {
  const std::string old_name = sources.main_file;
  const fs::path beside = sources.files.size() == 1 ? "" : old_name;
  const std::string name = beside.parent_path() / ("solution" + language.extensions[0]);
  if (sources.files.contains(name)) return;
  sources.files[name] = std::move(sources.files.extract(old_name).mapped());
  std::ranges::replace(sources.compiled, old_name, name);
  sources.main_file = name;
}

/// The first attempt that compiles with the package's included files.
Sources choose_attempt(const IcpcExport& job, ProgramSource source,
                       const std::vector<Sources>& attempts, const language::Language& language) {
  try {
    job.context.compiler.require_installed(language);
  } catch (const JudgeError&) {
    return attempts[0];
  }
  Judging rules{.limits = job.problem.judging.limits,
                .included = job.problem.judging.included,
                .compiles_like = "icpc"};
  std::ranges::copy(job.drivers, std::back_inserter(rules.included));
  std::string first_log;
  for (const Sources& attempt : attempts) {
    source.loaded = std::make_shared<const Sources>(attempt);
    const language::Compilation result = job.context.compiler.compile_for(rules, source, language);
    if (result.program) return attempt;
    if (first_log.empty()) first_log = result.log;
  }
  const std::vector<std::string> lines = split(first_log, '\n');
  const auto error = std::ranges::find_if(
      lines, [](const std::string& line) { return line.find("error") != std::string::npos; });
  throw language::SourceFault("it does not compile with the included driver: " +
                              abbreviate(error == lines.end() ? first_log : *error, 200));
}

}  // namespace

void write_icpc_drivers(IcpcExport& job) {
  const Judging& judging = job.problem.judging;
  const language::Languages& languages = job.context.languages;
  std::vector<std::string> names;
  for (const language::Language& language : languages.all()) {
    if (language.id != language.family || !allows_family(job, language) ||
        !language::find_driver(language, languages))
      continue;
    try {
      const language::IncludedFiles driver =
          language::included_driver(*judging.function(), language, languages);
      job.drivers.push_back(with_default_files({language.id, driver.files}, judging.included));
      for (const auto& [name, text] : job.drivers.back().files)
        job.draft.write(fs::path("include") / icpc_code(language.id) / name, text);
      write_starter(job, language, driver.starter);
      names.push_back(language.name);
    } catch (const language::SourceFault& fault) {
      job.warnings.push_back(fmt::format("{} is left out: {}", language.name, fault.what()));
    }
  }
  if (names.empty())
    throw InputError(
        "no language of this problem has a driver that the ICPC format can include; allow "
        "another, or export it --to judge");
  if (job.is_legacy)
    job.warnings.push_back(
        "the legacy version has no list of languages, so have the judge allow only " +
        join(names, ", "));
}

void write_function_script(const IcpcExport& job, const fs::path& folder,
                           const std::string& script) {
  const Signature& signature = *job.problem.judging.function();
  Document types = types_of(signature);
  types["methods"] = Document::array();
  for (const Signature& method : signature.methods) types["methods"].push_back(types_of(method));
  job.draft.write(folder / "signature.json", types.dump(1) + '\n');
  for (const std::string& name : {script, std::string("function_types.py")})
    job.draft.write(folder / name, read_runtime_file({}, "adapters/" + name));
}

std::optional<Export::Copy> copy_function_submission(IcpcExport& job,
                                                     const DeclaredSubmission& declared,
                                                     const fs::path& folder) {
  const Signature& signature = *job.problem.judging.function();
  const auto leave_out = [&](const std::exception& reason) {
    job.warnings.push_back(fmt::format("{} is left out: {}", declared.name, reason.what()));
    return std::nullopt;
  };
  try {
    const language::Language& language =
        language::language_of(declared.source, job.context.languages);
    if (std::ranges::count(job.drivers, language.family, &Inclusion::language) == 0)
      throw language::SourceFault("the package has no driver for " + language.name);
    Sources sources =
        language::read_sources(declared.source, language, language::function_pattern(signature));
    rename_main_file(sources, language);
    sources = choose_attempt(
        job, declared.source,
        language::fit_to_included_driver(sources, signature, language, job.context.languages),
        language);
    const std::string stem = declared.source.path.stem();
    if (sources.files.size() > 1) {
      const fs::path path = job.draft.free_name(folder, stem);
      for (const auto& [name, text] : sources.files) job.draft.write(path / name, text);
      return Export::Copy{path};
    }
    // The format keeps these names for the driver.
    const bool is_kept = is_one_of(lower_case(stem), "main __main__");
    const fs::path path =
        job.draft.free_name(folder, (is_kept ? "solution" : stem) + language.extensions[0]);
    job.draft.write(path, sources.files.begin()->second);
    return Export::Copy{path};
  } catch (const language::SourceFault& fault) {
    return leave_out(fault);
  } catch (const InputError& error) {
    return leave_out(error);
  }
}

}  // namespace judge::formats

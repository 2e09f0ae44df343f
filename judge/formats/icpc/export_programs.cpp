#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/embedded_files.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/icpc/export.hpp"
#include "input/input.hpp"
#include "language/commands.hpp"
#include "language/driver.hpp"
#include "language/driver_edits.hpp"
#include "model/authoring.hpp"

namespace judge::formats {
namespace {

using Checking = IcpcExport::Checking;

constexpr auto kPreamble = "#!/bin/sh\nhere=$(cd \"$(dirname \"$0\")\" && pwd)\n";

/// The default validator's flags that make it this comparer, if any do.
std::optional<std::vector<std::string>> default_flags(const Comparer& comparer) {
  const bool is_exact = comparer.kind == Comparer::Kind::kExact;
  if ((!is_exact && comparer.kind != Comparer::Kind::kTokens) || comparer.tolerance ||
      comparer.spacing == Comparer::Spacing::kLineBreaks ||
      comparer.spacing == Comparer::Spacing::kEveryLineBreak)
    return std::nullopt;
  std::vector<std::string> flags;
  if (!comparer.ignore_case) flags.emplace_back("case_sensitive");
  if (is_exact || comparer.spacing == Comparer::Spacing::kExact)
    flags.emplace_back("space_change_sensitive");
  if (comparer.absolute)
    flags.insert(flags.end(), {"float_absolute_tolerance", fmt::format("{}", *comparer.absolute)});
  if (comparer.relative)
    flags.insert(flags.end(), {"float_relative_tolerance", fmt::format("{}", *comparer.relative)});
  return flags;
}

/// Legacy flags are split at spaces.
std::string encode_flag(std::string_view word) {
  std::string text;
  for (const char byte : word)
    text += byte > ' ' && byte != '%' ? std::string(1, byte)
                                      : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  return text;
}

/// One of a language's commands for a shell, with its tools taken from PATH.
std::string shell_command(const std::vector<std::string>& words, const Sources& sources,
                          const language::Language& language) {
  constexpr auto kHere = "\x01";
  std::map<std::string, std::string> values{{"{src}", kHere + std::string("/src")},
                                            {"{bin}", kHere + std::string("/bin")},
                                            {"{work}", "."}};
  for (const auto& [name, tool] : language.tools) values['{' + name + '}'] = tool.find[0];
  std::vector<std::string> quoted;
  for (const std::string& word : language::expand_command(words, sources, values)) {
    // Not every judge has the static libraries.
    if (word != "-static")
      quoted.push_back(
          '\'' +
          substitute(language::fill_limits(word, {.memory = kGiB, .stack = 256 * kMiB}),
                     {{"'", "'\\''"}, {kHere, "'\"$here\"'"}}) +
          '\'');
  }
  return join(quoted, " ");
}

/// The function `valid` with its ordinary driver, since its own script builds it.
Sources with_validator_driver(const IcpcExport& job, const Sources& sources,
                              const language::Language& language) {
  language::Toolchains toolchains;
  const std::vector<Sources> attempts =
      language::add_driver(sources, validator_signature(*job.problem.judging.function()), language,
                           job.context.languages, toolchains);
  const auto compiling = std::ranges::find_if(attempts, [&](const Sources& attempt) {
    return job.context.compiler.compile_sources(attempt, language).program.has_value();
  });
  return compiling == attempts.end() ? attempts[0] : *compiling;
}

/// Writes a program into `folder` with a build script. Returns the command that starts it.
std::string write_buildable(const IcpcExport& job, const ProgramSource& source,
                            const fs::path& folder, bool is_valid_function = false) {
  const language::Language& language = language::language_of(source, job.context.languages);
  Sources sources;
  try {
    std::optional<language::Pattern> entry;
    if (is_valid_function)
      entry = language::function_pattern(validator_signature(*job.problem.judging.function()));
    sources = language::read_sources(source, language, entry);
    language::name_files(sources, language);
    if (is_valid_function) sources = with_validator_driver(job, sources, language);
  } catch (const language::SourceFault& fault) {
    throw InputError(fmt::format("{}: {}", source.place, fault.what()));
  }
  language::edit_sources(sources, language.edits, language);
  for (const auto& [name, text] : sources.files)
    job.draft.write(folder / "src" / name, text, !language.scripts.empty());
  const std::string compile =
      language.compile.empty() ? "true" : shell_command(language.compile, sources, language);
  job.draft.write(
      folder / "build",
      fmt::format("{}mkdir -p \"$here/bin\" && cd \"$here/src\" && {}\n", kPreamble, compile),
      true);
  return shell_command(language.run, sources, language);
}

void write_run(const IcpcExport& job, const fs::path& folder, const std::string& command) {
  job.draft.write(folder / "run", fmt::format("{}exec {} \"$@\"\n", kPreamble, command), true);
}

/// Whether every ICPC judge can build it as it is.
bool is_portable(const IcpcExport& job, const ProgramSource& source) {
  const language::Language& language = language::language_of(source, job.context.languages);
  if (!language.scripts.empty()) return true;
  const Sources sources = language::read_sources(source, language);
  const auto& files = sources.files;
  // DOMjudge compiles only one file, and an interactor's flags need a script there.
  const bool needs_script =
      job.problem.judging.interactor() && job.shared_flags && !job.shared_flags->empty();
  if (job.is_domjudge && (sources.compiled.size() > 1 || needs_script)) return false;
  const bool is_flat = std::ranges::none_of(
      files, [](const auto& file) { return file.first.find('/') != std::string::npos; });
  return ((language.is("c") || language.is("cpp")) && is_flat) ||
         (language.is("python") && files.size() == 1);
}

/// For a program that speaks the format's own protocol. `folder` becomes the program.
void write_as_folder(const IcpcExport& job, const ProgramSource& source, const fs::path& folder) {
  if (!is_portable(job, source))
    return write_run(job, folder, write_buildable(job, source, folder));
  const language::Language& language = language::language_of(source, job.context.languages);
  for (const auto& [name, text] : language::read_sources(source, language).files)
    job.draft.write(folder / name, text, !language.scripts.empty());
}

void write_adapter(const IcpcExport& job, const fs::path& folder) {
  Document settings = Document::object();
  std::string build = kPreamble;
  const auto add = [&](const char* role, const auto& checker) {
    if (!checker) return;
    write_run(job, folder / role, write_buildable(job, checker->source, folder / role));
    const FailureSigns& signs = language::language_of(checker->source, job.context.languages).signs;
    build += fmt::format("\"$here/{}/build\" || exit\n", role);
    settings[role] = {
        {"protocol", protocol_names().at(static_cast<std::size_t>(checker->protocol))},
        {"arguments", checker->arguments},
        {"names_its_files", checker->names_its_files()},
        {"points", checker->points ? Document(*checker->points) : Document()},
        {"scores_in_test_points", checker->scores_in_test_points},
        {"uncaught_code", signs.uncaught_code},
        {"uncaught", signs.uncaught}};
  };
  add("checker", job.problem.judging.checker);
  add("interactor", job.problem.judging.interactor());
  const auto copy = [&](const std::string& name) {
    job.draft.write(folder / name, read_runtime_file({}, "adapters/" + name));
  };
  const bool is_function = job.problem.judging.function() != nullptr;
  if (settings.empty() && !is_function) return copy("icpc_comparer.py");
  if (!settings.empty()) {
    copy("icpc_adapter.py");
    job.draft.write(folder / "settings.json", settings.dump(1) + '\n');
  }
  const std::string script = is_function ? "function_output.py" : "icpc_adapter.py";
  if (is_function) write_function_script(job, folder, script);
  job.draft.write(folder / "build", build, true);
  write_run(job, folder, fmt::format("python3 \"$here/{}\"", script));
}

/// It checks the arguments' types, and then asks the function `valid` if one is given.
void write_signature_validator(const IcpcExport& job, const std::string& name,
                               const ProgramSource* valid) {
  const fs::path folder = job.draft.free_name("input_validators", name);
  write_function_script(job, folder, "function_input.py");
  write_run(job, folder, "python3 \"$here/function_input.py\"");
  job.draft.write(folder / "build",
                  fmt::format("{}{}", kPreamble, valid ? "\"$here/valid/build\"\n" : ""), true);
  if (valid)
    write_run(job, folder / "valid",
              write_buildable(job, *valid, folder / "valid", true) + " 3>&1 >&2");
}

void write_validator(const IcpcExport& job, const Validator& validator) {
  if (job.problem.judging.has_validator_functions())
    return write_signature_validator(job, validator.name, &validator.source);
  const fs::path folder = job.draft.free_name("input_validators", validator.name);
  if (!validator.accepts_with_zero && !job.problem.authoring.description)
    return write_as_folder(job, validator.source, folder);
  job.draft.write(folder / "run",
                  fmt::format("{}case $1 in constraints=*) shift ;; esac\n{} \"$@\"\ncase $? in "
                              "{}) exit 42 ;; *) exit 43 ;; esac\n",
                              kPreamble, write_buildable(job, validator.source, folder),
                              validator.accepts_with_zero ? "0 | 42" : "42"),
                  true);
}

void write_description(const IcpcExport& job) {
  const fs::path folder = "input_validators/description";
  job.draft.write(folder / "descriptions.json", descriptions_json(job.problem));
  std::vector<std::string> scripts{"described_validator.py"};
  if (job.problem.judging.function()) scripts.emplace_back("described_arguments.py");
  for (const std::string& script : scripts)
    job.draft.write(folder / script, read_runtime_file({}, "adapters/" + script));
  job.draft.write(folder / "build", "#!/bin/sh\n", true);
  write_run(job, folder, "python3 -B \"$here/" + scripts.back() + '"');
}

}  // namespace

bool any_test(const Judging& judging, const std::function<bool(const Test&)>& holds) {
  return std::ranges::any_of(
      judging.groups, [&](const Group& group) { return std::ranges::any_of(group.tests, holds); });
}

std::string descriptions_json(const Problem& problem) {
  std::vector<std::string> descriptions{input::portable_json(problem.authoring.description)};
  for (const Group& group : problem.judging.groups)
    descriptions.push_back(input::portable_json(group.description));
  return "[\n" + join(descriptions, ",\n") + "\n]\n";
}

bool IcpcExport::writes_scores() const {
  if (problem.judging.pass_fail || !has_partial_credit || (!problem.judging.output_validator()))
    return false;
  return checking == Checking::kAdapter ||
         std::ranges::any_of(problem.judging.groups, [](const Group& group) {
           return group.graded && group.graded->test_points == kUnbounded;
         });
}

Checking choose_checking(const Judging& judging, bool is_legacy) {
  if (judging.function()) return Checking::kAdapter;
  const Checker* checker = judging.output_validator();
  const auto needs_adapter = [&](const Test& test) {
    return !default_flags(test.settings.comparer.value_or(judging.comparer));
  };
  if (!checker) return any_test(judging, needs_adapter) ? Checking::kAdapter : Checking::kDefault;
  const auto has_space = [](const std::vector<std::string>& words) {
    return std::ranges::any_of(
        words, [](const std::string& word) { return word.empty() || encode_flag(word) != word; });
  };
  const bool needs_encoding =
      is_legacy && (has_space(checker->arguments) || any_test(judging, [&](const Test& test) {
                      return has_space(test.settings.checker_arguments);
                    }));
  const bool scores_alike =
      !checker->points && (judging.pass_fail || judging.grading ||
                           (!is_legacy && judging.partial_credit == PartialCredit::kPasses));
  return checker->protocol == Protocol::kIcpc && !checker->names_its_files() && scores_alike &&
                 !needs_encoding
             ? Checking::kOwnProgram
             : Checking::kAdapter;
}

std::vector<std::string> checker_flags(const IcpcExport& job, const evaluate::TestCase& data,
                                       double points, AdapterCredit credit) {
  const Problem& problem = job.problem;
  const Comparer comparer = data.comparer.value_or(problem.judging.comparer);
  if (job.checking == Checking::kDefault) return default_flags(comparer).value();
  std::vector<std::string> flags;
  if (job.checking == Checking::kOwnProgram) {
    flags = problem.judging.output_validator()->arguments;
    std::ranges::copy(data.checker_arguments, std::back_inserter(flags));
  } else if (problem.judging.output_validator()) {
    // Where they cannot matter, they are the same for all tests.
    if (!job.has_partial_credit) credit = AdapterCredit::kNever;
    flags = {fmt::format("worth={}", job.has_partial_credit ? data.points : 0),
             fmt::format("credit={}", std::array{"whole", "partial", "any", "ignored", "never"}.at(
                                          static_cast<std::size_t>(credit)))};
    if (job.is_legacy && job.writes_scores()) flags.push_back(fmt::format("score={}", points));
    for (const std::string& word : data.checker_arguments)
      flags.push_back("argument=" + encode_flag(word));
  } else {
    flags = {
        "kind=" + comparer_names().at(static_cast<std::size_t>(comparer.kind)),
        fmt::format("spacing={}", spacing_names().at(static_cast<std::size_t>(comparer.spacing)))};
    if (comparer.ignore_case) flags.emplace_back("case=ignored");
    for (const auto& [name, error] : {std::pair("tolerance", comparer.tolerance),
                                      {"absolute", comparer.absolute},
                                      {"relative", comparer.relative}}) {
      if (error) flags.push_back(fmt::format("{}={}", name, *error));
    }
  }
  return flags;
}

std::vector<std::string> description_flags(const Problem& problem, const Description& description) {
  if (description == problem.authoring.description) return {};
  const auto group = std::ranges::find(problem.judging.groups, description, &Group::description);
  return {fmt::format("constraints={}", group - problem.judging.groups.begin() + 1)};
}

void write_icpc_programs(IcpcExport& job) {
  const Problem& problem = job.problem;
  const fs::path folder = job.is_legacy ? "output_validators/checker" : "output_validator";
  if (job.checking == Checking::kAdapter) write_adapter(job, folder);
  if (job.checking == Checking::kOwnProgram)
    write_as_folder(job, problem.judging.output_validator()->source, folder);
  if (job.is_domjudge && job.checking != Checking::kDefault) flatten_for_domjudge(job, folder);
  if (problem.judging.grader) write_as_folder(job, *problem.judging.grader, "graders/grader");
  if (problem.authoring.description) write_description(job);
  for (const Validator& validator : job.common_validators()) write_validator(job, validator);
  const bool checks_types =
      problem.judging.has_validator_functions() && !problem.authoring.validators.empty();
  if (problem.judging.function() && !checks_types)
    write_signature_validator(job, "signature", nullptr);
  if (!can_validate(problem) && !problem.judging.function())
    job.warnings.emplace_back(
        "the problem has no validator, which the format asks for; add one to input_validators/");
}

}  // namespace judge::formats

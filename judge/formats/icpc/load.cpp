#include "formats/icpc/load.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/icpc/credits.hpp"
#include "statement/placeholders.hpp"

namespace judge::formats {
namespace {

constexpr auto kIcpcKeys =
    "problem_format_version type name uuid version credits author source source_url license "
    "rights_owner embargo_until limits keywords languages allow_file_writing constants validation "
    "validator_flags grading scoring ans_is_output";
constexpr auto kLimitKeys =
    "time_limit time_multiplier time_safety_margin time_multipliers time_resolution memory output "
    "code compilation_time compilation_memory validation_time validation_memory validation_output "
    "validation_passes";
constexpr auto kGradingKeys =
    "objective show_test_data_groups accept_score reject_score range on_reject";
constexpr auto kTopLevel =
    "problem.yaml domjudge-problem.ini judge.lock README README.md LICENSE problem.pdf "
    "problem.html "
    "problem.txt attachments data generators graders include input_format_validators "
    "input_validators input_visualizer output_validator output_validators output_visualizer "
    "problem_slide problem_statement solution statement submissions answer_validators";

/// The words of `type` and `validation`.
std::string read_kind(const Yaml& root) {
  std::vector<std::string> words;
  for (const char* key : {"type", "validation"}) {
    const auto node = given(root, key);
    for (const std::string& word : node ? node->words() : std::vector<std::string>()) {
      if (!is_one_of(word, "pass-fail scoring interactive multi-pass default custom score")) {
        refuse(node->place(), fmt::format("problems of the {} {}", key, quote(word)));
      }
      words.push_back(word);
    }
  }
  return join(words, " ");
}

void read_version(const Yaml& root, IcpcPackage& package) {
  const auto version = given(root, "problem_format_version");
  package.is_legacy = !version || is_one_of(version->text(), "legacy legacy-icpc");
  if (!package.is_legacy && !is_one_of(version->text(), "2023-07-draft 2023-07 2025-09")) {
    refuse(version->place(), "the format version " + quote(version->text()),
           "it reads legacy, 2023-07-draft and 2025-09");
  }
  package.problem.origin.format = package.is_legacy ? "icpc-legacy" : "icpc-2025-09";
}

void read_title(const Yaml& root, Problem& problem) {
  const auto name = given(root, "name");
  if (!name) return;
  if (!name->is_map()) {
    problem.name = name->text();
  } else if (!name->entries().empty()) {
    problem.name = name->find("en").value_or(name->entries()[0].value).text();
  }
}

/// Returns the limits of the output validator.
Checker read_icpc_limits(const Yaml& node, IcpcPackage& package) {
  Limits& limits = package.problem.judging.limits;
  Timing& timing = package.problem.authoring.timing;
  warn_of_unknown_keys(package.problem, node, kLimitKeys);
  const auto margin = [](const Yaml& map, const char* key, double& value) {
    if (const auto found = given(map, key)) value = found->number(0.01, 1000);
  };
  margin(node, "time_multiplier", timing.accepted_margin);
  margin(node, "time_safety_margin", timing.too_slow_margin);
  if (const auto multipliers = given(node, "time_multipliers")) {
    margin(*multipliers, "ac_to_time_limit", timing.accepted_margin);
    margin(*multipliers, "time_limit_to_tle", timing.too_slow_margin);
  }
  if (const auto value = given(node, "time_resolution")) timing.resolution = value->duration();
  if (const auto value = given(node, "time_limit")) {
    limits.time = value->duration();
    timing.is_inferred = false;
  }
  if (const auto value = given(node, "memory")) limits.memory = value->size();
  if (const auto value = given(node, "output")) limits.output = value->size();
  if (const auto value = given(node, "code")) limits.code = value->integer(1, 1 << 30) * kKiB;
  if (const auto value = given(node, "compilation_time")) limits.compile_time = value->duration();
  if (const auto value = given(node, "compilation_memory")) limits.compile_memory = value->size();
  if (const auto value = given(node, "validation_passes");
      value && package.problem.judging.passes > 1) {
    package.problem.judging.passes = static_cast<unsigned>(value->integer(1, 100));
  }
  Checker validator;
  if (const auto value = given(node, "validation_time")) validator.time = value->duration();
  if (const auto value = given(node, "validation_memory")) validator.memory = value->size();
  return validator;
}

void set_time_limit(Problem& problem, std::string_view text, const std::string& place) {
  if (!problem.authoring.timing.is_inferred) return;
  problem.judging.limits.time = with_place(place, [&] { return parse_duration(trim(text)); });
  problem.authoring.timing.is_inferred = false;
}

void read_domjudge_files(IcpcPackage& package, bool has_validator) {
  Problem& problem = package.problem;
  const auto text_of = [&](const fs::path& file) {
    return is_there(file) ? read_text_file(problem.origin.files->admit(file), kMiB) : "";
  };
  if (const fs::path file = problem.origin.folder / ".timelimit"; is_there(file))
    set_time_limit(problem, text_of(file), file);
  const fs::path file = problem.origin.folder / "domjudge-problem.ini";
  int number = 0;
  for (const std::string& line : split(text_of(file), '\n')) {
    const std::string place = fmt::format("{}:{}", file.string(), ++number);
    const std::size_t equals = std::min(line.find('='), line.size());
    const std::string key(trim(line.substr(0, equals)));
    std::string value(trim(line.substr(std::min(equals + 1, line.size()))));
    if (value.size() > 1 && (value[0] == '"' || value[0] == '\''))
      value = value.substr(1, value.find(value[0], 1) - 1);
    if (value.empty()) continue;
    if (key == "timelimit") set_time_limit(problem, value, place);
    if (key == "name") problem.name = value;
    if (key == "special_compare_args") package.checker_flags = split_words(value);
    if (is_one_of(key, "special_run special_compare") && !has_validator &&
        !is_one_of(value, "run compare")) {
      refuse(place, fmt::format("{} {}, a program of the DOMjudge server", key, quote(value)),
             "put it into output_validators/");
    }
  }
}

std::optional<fs::path> find_output_validator(IcpcPackage& package) {
  const fs::path folder = package.problem.origin.folder / "output_validator";
  std::vector<fs::path> content = list_folder(package.problem.origin.files->admit(folder));
  const bool has_strays =
      std::erase_if(content, [&](const fs::path& path) { return package.ignores(path); }) > 0;
  if (!content.empty()) {
    const bool stands_alone = content.size() == 1 &&
                              (is_folder(content[0]) || (has_strays && content[0].has_extension()));
    return stands_alone ? content[0] : folder;
  }
  std::vector<fs::path> programs =
      list_icpc_programs(package, package.problem.origin.folder / "output_validators");
  if (!std::ranges::all_of(programs, is_named_as_copy)) {
    std::ranges::copy_if(programs, std::back_inserter(package.strays), is_named_as_copy);
    std::erase_if(programs, is_named_as_copy);
  }
  if (programs.size() > 1) refuse(programs[1], "several output validators", "make them one");
  return programs.empty() ? std::nullopt : std::optional(programs[0]);
}

void read_checking(const Yaml& root, const std::string& kind, Checker checker,
                   IcpcPackage& package) {
  Problem& problem = package.problem;
  const bool is_needed =
      is_one_of("custom", kind) || is_one_of("interactive", kind) || problem.judging.passes > 1;
  std::optional<fs::path> path = find_output_validator(package);
  if (path && !is_needed && package.is_legacy &&
      !is_folder(problem.origin.folder / "output_validator")) {
    problem.warnings.push_back(
        path->string() + " is not used, because problem.yaml does not say \"validation: custom\"");
    path.reset();
  }
  if (is_needed && !path) {
    throw InputError(
        fmt::format("{}: this kind of problem needs an output validator; put it into {}/",
                    root.place(), package.is_legacy ? "output_validators" : "output_validator"));
  }
  if (const auto flags = given(root, "validator_flags")) package.checker_flags = flags->words();
  read_domjudge_files(package, path.has_value());
  if (!path) {
    problem.judging.comparer =
        icpc_comparer(package.checker_flags, given(root, "validator_flags").value_or(root).place());
    return;
  }
  checker.source = icpc_program(package, *path);
  checker.protocol = Protocol::kIcpc;
  checker.arguments = package.checker_flags;
  if (!checker.time) checker.time = std::chrono::seconds(60);
  if (is_one_of("interactive", kind)) {
    problem.judging.kind = InteractiveKind{std::move(checker)};
  } else {
    problem.judging.checker = std::move(checker);
  }
}

void read_icpc_validators(IcpcPackage& package) {
  Problem& problem = package.problem;
  for (const std::string folder :
       {"input_validators", "input_format_validators", "answer_validators"}) {
    std::vector<Validator>& validators = folder.starts_with("input")
                                             ? problem.authoring.validators
                                             : problem.authoring.answer_validators;
    for (const fs::path& path : list_icpc_programs(package, problem.origin.folder / folder)) {
      if (path.extension() == ".viva") {
        problem.warnings.push_back(path.string() + " is not run, since judge does not read VIVA");
      } else {
        read_optional_program(problem, [&] {
          validators.push_back(make_validator(icpc_program(package, path), false));
        });
      }
    }
  }
}

void read_include_folder(IcpcPackage& package) {
  for (const fs::path& folder : list_folder(package.problem.origin.folder / "include")) {
    Inclusion inclusion{icpc_language(package, folder.filename())};
    for (const auto& [name, path] : files_below(package.problem.origin.files->admit(folder))) {
      if (package.ignores(path)) {
        package.strays.push_back(path);
        continue;
      }
      const std::string text = read_user_file(package.problem.origin.files->admit(path), 16 * kMiB);
      inclusion.files[name] =
          package.surroundings ? substitute(text, package.surroundings->constants) : text;
    }
    if (inclusion.files.empty()) {
      package.strays.push_back(folder);
    } else {
      package.problem.judging.included.push_back(std::move(inclusion));
    }
  }
}

void read_rules(const Yaml& root, IcpcPackage& package) {
  Problem& problem = package.problem;
  if (const auto languages = given(root, "languages");
      languages && languages->words() != std::vector<std::string>{"all"}) {
    package.languages = languages->words();
    for (const std::string& code : package.languages)
      problem.judging.languages.push_back(icpc_language(package, code));
  }
  if (const auto writing = given(root, "allow_file_writing"); writing && !writing->boolean()) {
    problem.warnings.push_back(
        writing->place() + ": allow_file_writing: every run can write into a folder of its own");
  }
  for (const char* key : {"grading", "scoring"}) {
    const auto grading = given(root, key);
    if (!grading) continue;
    warn_of_unknown_keys(problem, *grading, kGradingKeys);
    if (const auto objective = given(*grading, "objective"))
      problem.judging.is_minimised = objective->choice("objective", {"max", "min"}) == 1;
    if (package.is_legacy) package.grading = grading;
  }
  if (const fs::path folder = problem.origin.folder / "static_validator";
      !list_folder(folder).empty())
    refuse(folder, "static validators");
}

}  // namespace

std::string icpc_language(const IcpcPackage& package, const std::string& code) {
  const std::map<std::string, std::string> with_library{
      {"python3numpy", "python3"}, {"cgmp", "c"}, {"cppgmp", "cpp"}, {"javaalgs4", "java"}};
  std::string plain = code;
  if (const auto found = with_library.find(code); found != with_library.end()) {
    // One with included files of its own is another language, unless the plain one is not allowed.
    const auto is_listed = [&](const std::string& each) {
      return std::ranges::count(package.languages, each) > 0;
    };
    const bool replaces_plain = is_listed(code) && !is_listed(found->second);
    if (replaces_plain || !is_folder(package.problem.origin.folder / "include" / code))
      plain = found->second;
  }
  return plain == "python3" ? "python" : plain;
}

ProgramSource icpc_program(const IcpcPackage& package, const fs::path& path) {
  const bool has_scripts = is_there(path / "build") || is_there(path / "run");
  return {.path = path,
          .language = has_scripts ? "script" : "",
          .place = path,
          .surroundings = package.surroundings};
}

std::vector<fs::path> list_icpc_programs(IcpcPackage& package, const fs::path& folder) {
  std::vector<fs::path> programs;
  for (const fs::path& path : list_folder(package.problem.origin.files->admit(folder))) {
    const std::string extension = lower_case(path.extension().string());
    const bool is_other =
        is_one_of(
            extension,
            ".bin .exe .class .jar .out .o .pyc .in .ans .txt .md .yaml "
            ".disabled .template .orig .bak .log .pdf .png .jpg .json .yml .zip .tex .html") ||
        package.ignores(path) || (is_folder(path) ? list_folder(path).empty() : extension.empty());
    // A program beside it may include a header.
    if (!is_one_of(extension, ".h .hpp")) (is_other ? package.strays : programs).push_back(path);
  }
  return programs;
}

void load_icpc(Problem& problem) {
  const fs::path file = problem.origin.folder / "problem.yaml";
  if (const fs::path misnamed = problem.origin.folder / "problem.yml";
      !is_there(file) && is_there(misnamed)) {
    throw InputError(misnamed.string() + " is not read under that name; rename it problem.yaml");
  }
  const Yaml root =
      is_there(file) ? load_yaml(problem.origin.files->admit(file)) : parse_yaml("", file);
  IcpcPackage package{problem};
  read_version(root, package);
  warn_of_unknown_keys(problem, root, kIcpcKeys);
  const std::string kind = read_kind(root);
  package.is_scoring = is_one_of("scoring", kind);
  package.checker_scores = is_one_of("score", kind);
  if (given(root, "constants"))
    package.surroundings = std::make_shared<const Surroundings>(
        Surroundings{.constants = statement::read_icpc_constants(root)});
  problem.judging.partial_credit = PartialCredit::kPasses;
  problem.judging.passes = is_one_of("multi-pass", kind) ? 2 : 1;
  problem.judging.limits = {
      .memory = 2 * kGiB, .output = 8 * kMiB, .setter_time = std::chrono::seconds(60)};
  problem.authoring.timing = package.is_legacy ? Timing{5, 2} : Timing();
  problem.authoring.timing.is_inferred = true;
  read_title(root, problem);
  warn_on_error(problem, [&] { problem.credits = read_icpc_credits(root, problem); });
  read_rules(root, package);
  const auto limits = given(root, "limits");
  read_checking(root, kind, limits ? read_icpc_limits(*limits, package) : Checker(), package);
  read_icpc_validators(package);
  read_include_folder(package);
  read_icpc_scoring(package, read_icpc_data(package));
  read_icpc_submissions(package);
  read_bapctools_languages(problem);
  for (const fs::path& path : list_folder(problem.origin.folder)) {
    const std::string name = path.filename();
    if (!is_one_of(name, kTopLevel)) package.strays.push_back(path);
    if (name == "problem.pdf") problem.origin.statements.push_back(path);
    if (is_one_of(name, "statement problem_statement"))
      std::ranges::copy(list_folder(path), std::back_inserter(problem.origin.statements));
  }
  warn_of_strays(problem, package.strays);
}

}  // namespace judge::formats

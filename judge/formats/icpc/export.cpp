#include "formats/icpc/export.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "formats/export_statement.hpp"
#include "formats/icpc/credits.hpp"

namespace judge::formats {
namespace {

[[noreturn]] void refuse_export(const std::string& feature,
                                const std::string& fix = "export it --to judge") {
  throw InputError(fmt::format("the ICPC format has no form for {}; {}", feature, fix));
}

bool has_arguments_or_files(const Test& test) {
  return !test.settings.arguments.empty() || !test.settings.files.empty();
}

void require_legacy_exportable(const Judging& judging) {
  const std::string fix = "the legacy version has none, but --icpc-version 2025-09 has";
  if (judging.passes > 1) refuse_export("several passes", fix);
  if (any_test(judging, has_arguments_or_files))
    refuse_export("tests with arguments or files", fix);
  if (!allows_languages_of_graders(judging)) refuse_export("a list of languages", fix);
  if (judging.grading &&
      std::ranges::any_of(judging.groups, [](const Group& group) { return !group.needs.empty(); }))
    refuse_export("groups that need others under a grading tree");
}

void require_modern_exportable(const Judging& judging) {
  const std::string fix = "use the legacy version";
  if (judging.grading) refuse_export("a grading tree in version 2025-09", fix);
  if (judging.partial_credit != PartialCredit::kCaps || judging.pass_fail) return;
  for (const Group& group : judging.groups) {
    for (const std::size_t need : group.needs) {
      if (judging.groups[need].rule == ScoreRule::kSum)
        refuse_export(fmt::format("a cap by {}, which pays by the test, in version 2025-09",
                                  judging.groups[need].name),
                      fix);
    }
  }
}

std::string uuid_of(const IcpcExport& job) {
  const std::string hex = sha256_hex(job.problem.name + job.prepared.tests[0][0].input.hash());
  return fmt::format("{}-{}-8{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                     hex.substr(15, 3), hex.substr(18, 12));
}

Bytes whole_units(Bytes size, Bytes unit) {
  return (size + unit - 1) / unit;
}

double seconds(Duration time) {
  return std::chrono::duration<double>(time).count();
}

/// Without repeats. Those of a function problem are the ones that have a driver.
std::set<std::string> language_codes(const IcpcExport& job) {
  std::set<std::string> codes;
  for (const Inclusion& driver : job.drivers) codes.insert(icpc_code(driver.language));
  if (job.problem.judging.function()) return codes;
  for (const std::string& id : job.problem.judging.languages) codes.insert(icpc_code(id));
  return codes;
}

/// Those that both versions have.
void add_shared_limits(const Judging& judging, Document& node) {
  const Limits& limits = judging.limits;
  node["memory"] = whole_units(limits.memory, kMiB);
  node["output"] = whole_units(limits.output, kMiB);
  if (limits.code) node["code"] = whole_units(*limits.code, kKiB);
  if (limits.compile_time) node["compilation_time"] = std::ceil(seconds(*limits.compile_time));
  if (limits.compile_memory) node["compilation_memory"] = whole_units(*limits.compile_memory, kMiB);
  if (const Checker* checker = judging.output_validator()) {
    // These are the least that a judge must give, and it gives a minute and 2 GiB unasked.
    if (const Duration time = checker->time.value_or(Duration()); time > std::chrono::minutes(1))
      node["validation_time"] = std::lround(std::ceil(seconds(time)));
    if (const Bytes memory = checker->memory.value_or(0); memory > 2 * kGiB)
      node["validation_memory"] = whole_units(memory, kMiB);
  }
}

/// DOMjudge knows `validation` only as a few whole phrases, and `type` as words.
void describe_for_domjudge(const IcpcExport& job, Document& root) {
  const Judging& judging = job.problem.judging;
  root["validation"] = replace_all(root["validation"].get<std::string>(), " score", "");
  if (judging.passes > 1) {
    root[judging.interactor() ? "type" : "validation"].get_ref<std::string&>() += " multi-pass";
    root["limits"]["validation_passes"] = judging.passes;
  }
  if (job.shared_flags && !job.shared_flags->empty() && !judging.interactor())
    root["validator_flags"] = join(*job.shared_flags, " ");
}

/// `titles` are those of the statements, by language.
void write_metadata(IcpcExport& job, const std::map<std::string, std::string>& titles) {
  const Judging& judging = job.problem.judging;
  const Limits& limits = judging.limits;
  Document root{{"problem_format_version", job.is_legacy ? "legacy" : "2025-09"},
                {"name", job.problem.name},
                {"uuid", uuid_of(job)}};
  if (!job.is_legacy && (titles.size() > 1 || !titles.contains("en"))) root["name"] = titles;
  write_icpc_credits(job, job.is_legacy, root);
  const char* type = judging.pass_fail ? "pass-fail" : "scoring";
  if (job.is_legacy) {
    root.erase("problem_format_version");
    root["type"] = type;
    const bool is_custom = job.checking != IcpcExport::Checking::kDefault;
    root["validation"] = fmt::format("{}{}{}", is_custom ? "custom" : "default",
                                     judging.interactor() ? " interactive" : "",
                                     job.writes_scores() ? " score" : "");
    if (!judging.pass_fail)
      root["grading"] = {{"objective", judging.is_minimised ? "min" : "max"},
                         {"show_test_data_groups", true}};
    // The format itself stores no time limit, but DOMjudge and we read this.
    job.draft.write("domjudge-problem.ini", fmt::format("timelimit = {}\n", seconds(limits.time)));
  } else {
    root["type"] = Document::array({type});
    if (judging.interactor()) root["type"].push_back("interactive");
    if (judging.passes > 1) root["type"].push_back("multi-pass");
    for (const std::string& code : language_codes(job)) root["languages"].push_back(code);
    root["allow_file_writing"] = true;
    root["limits"]["time_limit"] = seconds(limits.time);
    if (limits.time % std::chrono::seconds(1) != Duration())
      root["limits"]["time_resolution"] = seconds(limits.time);
    if (judging.passes > 1) root["limits"]["validation_passes"] = judging.passes;
  }
  if (job.is_domjudge) describe_for_domjudge(job, root);
  add_shared_limits(judging, root["limits"]);
  job.draft.write("problem.yaml", to_yaml(root));
}

void write_included(const IcpcExport& job) {
  for (const Inclusion& inclusion : job.problem.judging.included) {
    for (const auto& [name, original] : inclusion.files) {
      const std::string text = job.with_macros(name, original);
      if (inclusion.language != Inclusion::kByExtension) {
        job.draft.write(fs::path("include") / icpc_code(inclusion.language) / name, text);
        continue;
      }
      for (const language::Language& language : job.context.languages.all()) {
        const bool takes_it = language.id == language.family && !language.first_line.is_set() &&
                              (language.is_source(name) || language.is_header(name));
        // Elsewhere C++ does not compile files that end in .c.
        const std::string own_name =
            language.id == "cpp" && name.ends_with(".c") ? name + 'c' : name;
        if (takes_it)
          job.draft.write(fs::path("include") / icpc_code(language.id) / own_name, text);
      }
    }
  }
}

}  // namespace

std::string icpc_code(const std::string& language) {
  if (is_one_of(language, "python pypy")) return "python3";
  if (is_one_of(language, "cpp17 cpp23")) return "cpp";
  // The format spells the others, such as typescript, as we do.
  return language == "dotnet" ? "csharp" : language;
}

void require_icpc_exportable(const Problem& problem, const std::string& version) {
  const Judging& judging = problem.judging;
  if (!judging.named_files().input_file.empty() || !judging.named_files().output_file.empty())
    refuse_export("input and output through named files");
  if (const std::string feature = feature_of_ours_alone(judging); !feature.empty())
    refuse_export(feature);
  if (!judging.output_validator() && any_test(judging, [&](const Test& test) {
        return test.settings.comparer.value_or(judging.comparer).allows_labels();
      }))
    refuse_export("the checkers \"contains\" and \"pattern\"");
  if (judging.groups.back().sample && std::ranges::all_of(judging.groups, &Group::sample))
    refuse_export("a problem with only samples", "add a test that is no sample");
  if (version == "legacy") return require_legacy_exportable(judging);
  require_modern_exportable(judging);
}

void export_icpc(Export& job, const std::string& version) {
  const bool is_legacy = version != "2025-09";
  IcpcExport icpc{job, is_legacy, choose_checking(job.problem.judging, is_legacy)};
  if (job.problem.judging.function()) write_icpc_drivers(icpc);
  if (version == "domjudge") prepare_for_domjudge(icpc);
  write_metadata(
      icpc, write_icpc_statements(icpc, is_legacy ? "problem_statement" : "statement", !is_legacy));
  if (icpc.is_domjudge) write_domjudge_files(icpc);
  write_icpc_programs(icpc);
  write_included(icpc);
  write_icpc_data(icpc);
  write_icpc_submissions(icpc);
  for (const std::string& warning : icpc.warnings) job.warn(warning);
  if (is_legacy && !job.problem.judging.function()) job.warn_of_languages();
  if (job.problem.judging.limits.wall || job.problem.judging.limits.stack)
    job.warnings.emplace_back(
        "the format has no limits on wall time or the stack, so they are left out");
  const auto is_binary = [](const Test& test) {
    return std::holds_alternative<DataFile>(test.input) && std::get<DataFile>(test.input).binary;
  };
  if (job.problem.origin.format == "judge" && any_test(job.problem.judging, is_binary)) {
    job.warnings.emplace_back(
        "the format has no binary data: the bytes are kept, but a judge may change their line "
        "ends");
  }
  if (!job.problem.judging.environment.empty())
    job.warnings.push_back("the format cannot set " + join(job.problem.judging.environment, ", "));
}

}  // namespace judge::formats

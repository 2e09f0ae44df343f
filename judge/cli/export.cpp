#include "handover/export.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/job.hpp"
#include "formats/format.hpp"

namespace judge::cli {
namespace {

std::string choice_from(const Arguments& arguments, const std::string& name,
                        const std::vector<std::string>& choices, const std::string& otherwise) {
  std::string value = arguments.value(name).value_or(otherwise);
  if (std::ranges::count(choices, value) > 0) return value;
  throw InputError(
      value.empty()
          ? fmt::format("say which format to write: --{} {}", name, join(choices, " or "))
          : fmt::format("--{}: unknown value {}; {}", name, quote(value), suggest(value, choices)));
}

void deliver_set(const classroom::Assignment& assignment, const handover::Exported& exported,
                 const fs::path& out, const Destinations& destinations) {
  std::vector<std::string> warnings;
  report::Json problems = report::Json::array();
  std::string text;
  for (const handover::ExportedProblem& problem : exported.problems) {
    for (const std::string& warning : problem.warnings)
      warnings.push_back(problem.entry.label + ": " + warning);
    problems.push_back({{"problem", problem.name},
                        {"label", problem.entry.label},
                        {"path", (out / problem.folder).string()},
                        {"warnings", problem.warnings}});
    text += fmt::format("{:<3}{}: {} in {}\n", problem.entry.label, problem.name,
                        count_of(problem.tests, "test"), problem.folder.string());
  }
  warnings.insert(warnings.end(), exported.warnings.begin(), exported.warnings.end());
  print_warnings(warnings);
  text += fmt::format("{}: wrote {} to {}\n", assignment.name,
                      count_of(exported.problems.size(), "problem"), out.string());
  destinations.deliver({{"path", out.string()}, {"warnings", warnings}, {"problems", problems}},
                       printable(text));
}

ExitCode run_export(const Arguments& arguments) {
  Destinations destinations(arguments);
  std::vector<std::string> names;
  for (const formats::Format& each : formats::formats()) {
    if (each.write != nullptr) names.push_back(each.name);
  }
  std::ranges::sort(names);
  const formats::Format& format = formats::format_named(choice_from(arguments, "to", names, ""));
  const std::string version =
      choice_from(arguments, "icpc-version", {"legacy", "2025-09"}, "legacy");
  if (format.name != "icpc" && arguments.has("icpc-version"))
    throw InputError("--icpc-version goes only with --to icpc");
  const std::string out = arguments.value("out").value_or("");
  if (out.empty()) throw InputError("say where to write: --out FOLDER, or --out FILE.zip");
  const classroom::Assignment assignment = open_assignment(arguments, destinations);
  const handover::Target target{format, version};
  handover::require_exportable(assignment, target);
  const formats::Draft draft(out);

  const handover::Exported exported =
      run_job(arguments, language::Languages(config_folder()), folders_of(assignment),
              [&](evaluate::Context& context) {
                return handover::export_assignment(assignment, target, draft, context);
              });
  draft.publish(destinations.writer());

  if (!assignment.file.empty()) {
    deliver_set(assignment, exported, out, destinations);
    return kSuccess;
  }
  const handover::ExportedProblem& problem = exported.problems[0];
  print_warnings(problem.warnings);
  destinations.deliver({{"path", out}, {"warnings", problem.warnings}},
                       printable(fmt::format("{}: wrote {} to {}\n", problem.name,
                                             count_of(problem.tests, "test"), out)));
  return kSuccess;
}

}  // namespace

Command export_command() {
  return {"export",
          "PROBLEM_OR_ASSIGNMENT --to FORMAT --out PATH",
          1,
          1,
          "Write a problem or a whole contest as packages, for this judge or another",
          "  judge export testdata/move-logs --to icpc --out movelogs\n"
          "  judge export problem --to icpc --icpc-version 2025-09 --out problem.zip\n"
          "  judge export contest/assignment.yaml --to domjudge --out upload\n"
          "  judge export polygon-package.zip --to judge --out problem\n",
          with_common_options(with_limit_options(
              {{"to", "FORMAT", "icpc, domjudge, polygon or judge"},
               {"out", "PATH", "a new folder, or a .zip, .kpp, .tar or .tar.gz file"},
               {"icpc-version", "VERSION", "legacy (the default) or 2025-09"}})),
          run_export};
}

}  // namespace judge::cli

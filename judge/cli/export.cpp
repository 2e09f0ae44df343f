#include "formats/export.hpp"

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
  Problem problem = open_problem_with_limits(arguments, destinations);
  if (format.require_exportable != nullptr) format.require_exportable(problem, version);
  const formats::Draft draft(out);

  const auto warnings = run_job(arguments, problem, [&](evaluate::Context& context) {
    return formats::export_problem(problem, format, version, draft, context);
  });
  draft.publish(destinations.writer());

  std::size_t tests = 0;
  for (const Group& group : problem.judging.groups) tests += group.tests.size();
  print_warnings(warnings);
  destinations.deliver(
      {{"path", out}, {"warnings", warnings}},
      printable(fmt::format("{}: wrote {} to {}\n", problem.name, count_of(tests, "test"), out)));
  return kSuccess;
}

}  // namespace

Command export_command() {
  return {"export",
          "PROBLEM --to FORMAT --out PATH",
          1,
          1,
          "Write a problem as a package that needs nothing else, for this judge or another",
          "  judge export testdata/move-logs --to icpc --out movelogs\n"
          "  judge export problem --to icpc --icpc-version 2025-09 --out problem.zip\n"
          "  judge export polygon-package.zip --to judge --out problem\n",
          with_common_options(with_limit_options(
              {{"to", "FORMAT", "icpc or judge"},
               {"out", "PATH", "a new folder, or a .zip, .kpp, .tar or .tar.gz file"},
               {"icpc-version", "VERSION", "legacy (the default) or 2025-09"}})),
          run_export};
}

}  // namespace judge::cli

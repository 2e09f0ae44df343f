#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/job.hpp"
#include "handover/booklet.hpp"

namespace judge::cli {
namespace {

ExitCode run_statement(const Arguments& arguments) {
  Destinations destinations(arguments);
  const std::string out = arguments.value("out").value_or("");
  const std::string extension = lower_case(fs::path(out).extension().string());
  if (!is_one_of(extension, ".pdf .html .htm"))
    throw InputError("say where to write: --out FILE.pdf, or --out FILE.html");
  const std::string paper = arguments.value("paper").value_or("a4");
  if (!is_one_of(paper, "a4 letter"))
    throw InputError(fmt::format("--paper: unknown value {}; use a4 or letter", quote(paper)));
  const classroom::Assignment assignment = open_assignment(arguments, destinations);
  destinations.writer().require_replaceable(out);

  typeset::Booklet booklet;
  const std::string content = run_job(
      arguments, language::Languages(config_folder()), folders_of(assignment),
      [&](evaluate::Context& context) {
        typeset::Tools tools(context.executor, context.store.scratch());
        if (extension == ".pdf") tools.require(typeset::Tool::kTypst);
        booklet = handover::make_booklet(assignment, arguments.value("lang").value_or(""), context);
        booklet.shows_credits = arguments.has("credits");
        booklet.paper = paper == "a4" ? "a4" : "us-letter";
        return extension == ".pdf" ? write_pdf(booklet, tools) : write_html(booklet, tools);
      });
  destinations.writer().write(out, [&](const ChunkSink& sink) { sink(content); });

  std::vector<std::string> warnings;
  report::Json problems = report::Json::array();
  for (const typeset::Sheet& sheet : booklet.sheets) {
    for (const std::string& warning : sheet.warnings)
      warnings.push_back(sheet.label.empty() ? warning : sheet.label + ": " + warning);
    problems.push_back({{"label", sheet.label},
                        {"title", sheet.title},
                        {"language", sheet.language},
                        {"samples", sheet.samples},
                        {"warnings", sheet.warnings}});
  }
  print_warnings(warnings);
  destinations.deliver({{"path", out}, {"warnings", warnings}, {"problems", problems}},
                       printable(fmt::format("{}: wrote {} to {}\n", assignment.name,
                                             count_of(booklet.sheets.size(), "statement"), out)));
  return kSuccess;
}

}  // namespace

Command statement_command() {
  return {"statement",
          "PROBLEM_OR_ASSIGNMENT --out FILE",
          1,
          1,
          "Print a statement, or a booklet of all in an assignment, as PDF or HTML",
          "  judge statement testdata/move-logs --out move-logs.pdf\n"
          "  judge statement contest/assignment.yaml --out booklet.html --lang ko\n",
          with_common_options(with_limit_options(
              {{"out", "FILE", "a .pdf or .html file"},
               {"lang", "CODE", "the translation to print, such as ko for statement.ko.md"},
               {"paper", "SIZE", "a4 (the default) or letter"},
               {"credits", "", "print each problem's author, source and licence"}})),
          run_statement};
}

}  // namespace judge::cli

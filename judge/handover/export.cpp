#include "handover/export.hpp"

#include <set>

#include <fmt/format.h>

#include "base/archive.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "grade/time_limit.hpp"
#include "handover/booklet.hpp"
#include "statement/statement.hpp"
#include "typeset/samples.hpp"

namespace judge::handover {
namespace {

using Printed = formats::Printer::Printed;

/// A package is of use without a PDF, so what keeps one from being made is only a warning.
std::optional<Printed> print_for_package(const typeset::Booklet& booklet, typeset::Tools& tools,
                                         std::vector<std::string>& warnings) {
  if (booklet.title.empty() && !booklet.sheets[0].pdf.empty())
    return Printed{".pdf", typeset::read_figure(booklet.sheets[0].pdf)};
  for (const bool is_pdf : {true, false}) {
    std::string reason;
    try {
      return is_pdf ? Printed{".pdf", write_pdf(booklet, tools)}
                    : Printed{".html", write_html(booklet, tools)};
    } catch (const typeset::MissingTool& error) {
      reason = error.what();
    } catch (const InputError& error) {
      reason = error.what();
    }
    warnings.push_back(fmt::format("the package has no {}: {}", is_pdf ? "PDF" : "HTML", reason));
  }
  return std::nullopt;
}

/// Polygon shows a conversation as two columns, with blank lines that keep the turns in order.
std::pair<std::string, std::string> in_two_columns(const typeset::Sample& sample) {
  if (sample.conversation.empty()) return {sample.input, sample.output};
  std::pair<std::string, std::string> columns;
  for (const std::string& line : split(trim(sample.conversation), '\n')) {
    columns.first += (line.starts_with('<') ? line.substr(1) : "") + '\n';
    columns.second += (line.starts_with('>') ? line.substr(1) : "") + '\n';
  }
  return columns;
}

/// Returns its sheet, if the format asked for the statement in print.
std::optional<typeset::Sheet> export_one(Problem problem, const Target& target,
                                         const formats::Draft& draft, ExportedProblem& exported,
                                         evaluate::Context& context) {
  problem.name = exported.name;
  const evaluate::PreparedProblem prepared = grade::prepare_with_time_limit(problem, context);
  typeset::Tools tools(context.executor, context.store.scratch());
  std::optional<typeset::Sheet> sheet;
  formats::Export job{problem, prepared, context, draft, problem.warnings, exported.entry};
  job.printer.as_png = [&](const fs::path& picture) -> std::optional<fs::path> {
    const std::string start = picture.filename().string() + " cannot be made a PNG for LaTeX: ";
    try {
      return tools.as_png(picture);
    } catch (const typeset::MissingTool& error) {
      job.warn(start + error.what());
    } catch (const InputError& error) {
      job.warn(start + error.what());
    }
    return std::nullopt;
  };
  job.printer.samples = [&] {
    std::vector<std::string> ignored;  // printing the statement gives the same
    std::vector<std::pair<std::string, std::string>> samples;
    for (const typeset::Sample& sample : typeset::samples_of(problem, prepared, context, ignored))
      samples.push_back(in_two_columns(sample));
    return samples;
  };
  job.printer.statement = [&]() -> std::optional<Printed> {
    try {
      sheet = typeset::make_sheet(problem, prepared, "", context);
    } catch (const InputError& error) {
      job.warn(fmt::format("the package has no PDF: {}", error.what()));
      return std::nullopt;
    }
    sheet->label = printable(exported.entry.label);
    std::vector<std::string> warnings = sheet->warnings;
    auto printed = print_for_package({.sheets = {*sheet}}, tools, warnings);
    for (const std::string& warning : warnings) job.warn(warning);
    return printed;
  };
  target.format.write(job, target.version);
  exported.warnings = std::move(job.warnings);
  exported.tests = evaluate::list_tests(problem.judging, prepared.tests).size();
  return sheet;
}

/// A legacy package may leave the name to its statement, which DOMjudge does not look into.
std::string name_of(const Problem& problem) {
  if (problem.origin.format != "icpc-legacy" ||
      problem.name != real_path(problem.origin.folder).filename())
    return problem.name;
  statement::Statement read =
      statement::read_statement(problem.origin.statements, *problem.origin.files, {});
  const std::string title = statement::take_title(read.document);
  return title.empty() ? problem.name : title;
}

std::vector<ExportedProblem> list_problems(const classroom::Assignment& assignment,
                                           const Target& target) {
  std::vector<ExportedProblem> problems;
  std::set<std::string> ids;
  for (const classroom::Exercise& exercise : assignment.exercises) {
    std::string stem = short_name_of(exercise.name);
    if (stem.empty()) stem = "problem" + short_name_of(exercise.label);
    std::string id = stem;
    for (int copy = 2; !ids.insert(id).second; ++copy) id = stem + std::to_string(copy);
    ExportedProblem& problem =
        problems.emplace_back(ExportedProblem{{id}, name_of(exercise.problem)});
    if (assignment.file.empty()) break;
    problem.entry = {id, exercise.label, exercise.colour};
    problem.folder = target.format.name == "polygon" ? "problems/" + id : id;
  }
  return problems;
}

}  // namespace

std::string short_name_of(const std::string& name) {
  std::string id = lower_case(name);
  std::erase_if(id, [](char byte) { return !is_letter(byte) && !is_digit(byte); });
  return id.substr(0, 60);
}

void require_exportable(const classroom::Assignment& assignment, const Target& target) {
  if (target.format.require_exportable == nullptr) return;
  std::vector<std::string> refusals;
  for (const classroom::Exercise& exercise : assignment.exercises) {
    try {
      target.format.require_exportable(exercise.problem, target.version);
    } catch (const InputError& error) {
      refusals.push_back((assignment.file.empty() ? "" : exercise.name + ": ") + error.what());
    }
  }
  if (!refusals.empty()) throw InputError(join(refusals, "\n"));
}

Exported export_assignment(const classroom::Assignment& assignment, const Target& target,
                           const formats::Draft& draft, evaluate::Context& context) {
  Exported exported{list_problems(assignment, target)};
  const bool is_for_domjudge = !assignment.file.empty() && target.format.name == "domjudge";
  std::vector<std::optional<typeset::Sheet>> sheets(exported.problems.size());
  for_each_problem(assignment, context, [&](std::size_t index) {
    ExportedProblem& problem = exported.problems[index];
    const formats::Draft own = draft.within(problem.folder);
    sheets[index] = export_one(assignment.exercises[index].problem, target, own, problem, context);
    // Its import script takes the folder, and its web page the archive.
    if (is_for_domjudge) pack_archive(own.location(), own.location().string() + ".zip");
  });
  if (assignment.file.empty()) return exported;
  write_set_files(assignment, target, draft, exported);
  if (!is_for_domjudge) return exported;
  std::vector<typeset::Sheet> all;
  for (std::optional<typeset::Sheet>& sheet : sheets) {
    if (!sheet) return exported;
    all.push_back(std::move(*sheet));
  }
  typeset::Tools tools(context.executor, context.store.scratch());
  if (const auto printed =
          print_for_package(bind_sheets(assignment, std::move(all)), tools, exported.warnings))
    draft.write("contest" + printed->extension, printed->content);
  return exported;
}

}  // namespace judge::handover

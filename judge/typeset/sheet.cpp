#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "grade/time_limit.hpp"
#include "statement/statement.hpp"
#include "statement/wording.hpp"
#include "typeset/booklet.hpp"
#include "typeset/samples.hpp"

namespace judge::typeset {
namespace {

std::string call_of(const Signature& function) {
  std::vector<std::string> arguments;
  arguments.reserve(function.arguments.size());
  for (const auto& [name, type] : function.arguments)
    arguments.push_back(name + ": " + to_string(type));
  return fmt::format("{}({})", function.name, join(arguments, ", "));
}

Facts facts_of(const Judging& judging) {
  const double seconds = std::chrono::duration<double>(judging.limits.time).count();
  Facts facts{{"Time limit", format_decimal(seconds, 3) + " s"},
              {"Memory limit", format_size(judging.limits.memory)},
              {"Input file", judging.named_files().input_file},
              {"Output file", judging.named_files().output_file}};
  if (const Signature* function = judging.function()) {
    const auto add = [&](const char* kind, const Signature& each) {
      facts.emplace_back(kind, call_of(each) + " → " + to_string(each.returns));
    };
    if (!function->is_class()) add("Function", *function);
    if (function->is_class()) facts.emplace_back("Class", call_of(*function));
    for (const Signature& method : function->methods) add("Method", method);
  }
  return facts;
}

/// Without those that have no value.
Facts in_language(Facts facts, const std::string& language) {
  std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
  for (auto& [name, value] : facts) {
    name = statement::translated(name, language);
    value = printable(value);
  }
  return facts;
}

statement::Statement read_for_print(const Problem& problem, const std::string& language,
                                    std::vector<std::string>& warnings) {
  const std::vector<std::string> languages = statement::languages_among(problem.origin.statements);
  statement::Statement read = statement::read_statement(
      problem.origin.statements, *problem.origin.files, statement::keeping_pdf_figures(language));
  if (!read.faults.empty()) throw InputError(*read.faults.begin());
  if (!read.warning.empty()) {
    throw InputError(
        fmt::format("{} cannot be printed; simplify it. {}", read.source.string(), read.warning));
  }
  if (!language.empty() && !languages.empty() && read.language != language &&
      std::ranges::count(languages, language) == 0) {
    warnings.push_back(fmt::format("there is no statement in {}, so {} is printed", quote(language),
                                   read.source.filename().string()));
  }
  for (const std::string& omission : read.notes.omissions)
    warnings.push_back(read.source.filename().string() + ": " + omission);
  return read;
}

}  // namespace

evaluate::PreparedProblem prepare_samples(Problem& problem, evaluate::Context& context) {
  for (Group& group : problem.judging.groups) {
    if (!group.sample && !problem.authoring.timing.is_inferred) group.tests.clear();
  }
  return grade::prepare_with_time_limit(problem, context);
}

Sheet make_sheet(const Problem& problem, const evaluate::PreparedProblem& prepared,
                 const std::string& language, evaluate::Context& context) {
  Sheet sheet;
  statement::Statement read = read_for_print(problem, language, sheet.warnings);
  sheet.language = read.language;
  sheet.body = std::move(read.document);
  const std::string title = statement::take_title(sheet.body);
  sheet.title = printable(!title.empty() ? title : read.name.empty() ? problem.name : read.name);
  sheet.facts = in_language(facts_of(problem.judging), sheet.language);
  sheet.credits = in_language({{"Author", problem.credits.author},
                               {"Source", problem.credits.source},
                               {"License", problem.credits.license}},
                              sheet.language);
  for (const std::string& name : read.notes.missing)
    sheet.missing_figures.push_back(statement::describe_missing(read, name));
  if (lower_case(read.source.extension().string()) == ".pdf") {
    sheet.pdf = read.source;
    return sheet;
  }
  if (sheet.body.children.empty() && title.empty()) {
    sheet.warnings.push_back(
        read.source.empty()
            ? "there is no statement, so only the limits and samples are printed; write "
              "statement.md"
            : read.source.filename().string() +
                  " has no text that can be printed; write it in Markdown or LaTeX, or save it as "
                  "a PDF");
  }
  bool spells_out_samples = false;
  statement::for_each_node(sheet.body, [&](const statement::Node& node) {
    spells_out_samples |= node.tag == statement::Node::kSample;
  });
  sheet.samples =
      place_samples(sheet.body,
                    spells_out_samples ? std::vector<Sample>()
                                       : samples_of(problem, prepared, context, sheet.warnings),
                    sheet.language);
  return sheet;
}

std::string heading_of(const Sheet& sheet) {
  if (sheet.label.empty()) return sheet.title;
  return fmt::format("{} {}. {}", statement::translated("Problem", sheet.language), sheet.label,
                     sheet.title);
}

}  // namespace judge::typeset

#include <array>
#include <cmath>

#include <fmt/format.h>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "report/documents.hpp"
#include "report/html.hpp"
#include "report/set_page.hpp"

namespace judge::report {
namespace {

std::string tile(std::string_view figure, std::string_view caption) {
  return fmt::format(R"(<div class="tile"><b>{}</b><span>{}</span></div>)", escape_html(figure),
                     escape_html(caption));
}

std::string status_badge(MutantStatus status) {
  constexpr std::array kKinds{"AC", "WA", "warn", "SKIP"};
  return html::badge(kKinds.at(static_cast<std::size_t>(status)), name_of(status));
}

std::string mutants_table(const MutationReport& report) {
  std::string table = R"(<div class="scroll"><table class="list"><thead>)"
                      R"(<tr><th class="r">Line<th>Change<th>Status<th>Evidence<tbody>)";
  for (const MutantReport& mutant : report.mutants) {
    const std::string evidence = mutant.status == MutantStatus::kKilled
                                     ? fmt::format("{} on {}", code_of(mutant.verdict), mutant.test)
                                 : mutant.status == MutantStatus::kSurvived
                                     ? "right on " + count_of(mutant.cases, "new input")
                                     : "";
    table +=
        fmt::format(R"(<tr><td class="r">{}<td><code>{}</code><td>{}<td>{})", mutant.line,
                    escape_html(mutant.change), status_badge(mutant.status), escape_html(evidence));
  }
  return html::card("All mutants", table + "</table></div>");
}

/// The figures, and the holes with their proofs.
std::string mutation_body(const MutationReport& report) {
  const bool is_interactive = report.about.is_interactive;
  const std::optional<double> score = report.score();
  std::string page = R"(<div class="tiles">)";
  page += tile(score ? format_decimal(std::floor(*score * 1000) / 10, 1) + '%' : "–",
               "of known bugs caught");
  for (const MutantStatus status : kMutantStatuses)
    page += tile(std::to_string(report.count(status)),
                 status == MutantStatus::kHole ? "holes" : name_of(status));
  page += (report.untried > 0 ? tile(std::to_string(report.untried), "untried") : "") + "</div>";
  for (const std::string& warning : report.about.warnings) page += html::notice(warning);
  if (report.reference_failure) {
    page += html::card("The reference fails on a valid input",
                       html::run_view(*report.reference_failure, is_interactive));
  }
  for (const MutantReport& mutant : report.mutants) {
    if (!mutant.proof) continue;
    page += fmt::format(
        R"(<section class="card"><h3>The tests miss line {}: <code>{}</code></h3>{}</section>)",
        mutant.line, escape_html(mutant.change), html::run_view(*mutant.proof, is_interactive));
  }
  return page;
}

}  // namespace

void write_html(const MutationReport& report, const ChunkSink& sink) {
  sink(fmt::format(
      R"({}<div class="narrow"><header><div><h1>{}</h1><p class="quiet">Small bugs planted in {}, against {}</p></div></header>{}{}</div>{})",
      html::page_start(report.about.problem + ": mutants"), escape_html(report.about.problem),
      escape_html(report.reference), count_of(report.tests, "test"), mutation_body(report),
      mutants_table(report), html::kPageEnd));
}

void write_html(const SetResult<MutationReport>& set, const ChunkSink& sink) {
  std::vector<std::string> bodies;
  bodies.reserve(set.problems.size());
  for (const auto& entry : set.problems) {
    bodies.push_back(entry.result
                         ? fmt::format("{}<details><summary>Mutants</summary>{}</details>",
                                       mutation_body(*entry.result), mutants_table(*entry.result))
                         : html::notice(printable(entry.error)));
  }
  write_set_page(set.name, summary_of(set), bodies, sink);
}

}  // namespace judge::report

// Reads the statement in each of its languages, and looks for what contestants would not see.

#include "base/text.hpp"
#include "statement/statement.hpp"
#include "verify/checks.hpp"

namespace judge::verify {

std::optional<CheckReport> check_statement(const Problem& problem) {
  CheckReport check{"statement"};
  std::size_t figures = 0;
  for (const std::string& language : statement::languages_among(problem.origin.statements)) {
    statement::Statement read = statement::read_statement(
        problem.origin.statements, *problem.origin.files, statement::keeping_pdf_figures(language));
    statement::for_each_node(
        read.document, [&](const statement::Node& node) { figures += node.tag == "img" ? 1 : 0; });
    for (const std::string& name : read.notes.missing)
      check.error("missing-figure", printable(name), statement::describe_missing(read, name));
  }
  if (figures == 0 && check.findings.empty()) return std::nullopt;
  check.summary = std::to_string(figures) + " of " +
                  count_of(figures + check.findings.size(), "figure") + " found";
  return check;
}

}  // namespace judge::verify

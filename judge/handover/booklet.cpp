#include "handover/booklet.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "statement/wording.hpp"

namespace judge::handover {

void for_each_problem(const classroom::Assignment& assignment, evaluate::Context& context,
                      const std::function<void(std::size_t)>& work) {
  if (assignment.file.empty()) return work(0);
  context.pool.for_each(assignment.exercises.size(), [&](std::size_t index) {
    with_place(assignment.exercises[index].name, [&] { work(index); });
  });
}

typeset::Booklet bind_sheets(const classroom::Assignment& assignment,
                             std::vector<typeset::Sheet> sheets) {
  typeset::Booklet booklet{.sheets = std::move(sheets)};
  if (assignment.file.empty()) return booklet;
  booklet.title = printable(assignment.name);
  for (std::size_t i = 0; i < booklet.sheets.size(); ++i)
    booklet.sheets[i].label = printable(assignment.exercises[i].label);
  const classroom::ContestRules& rules = assignment.contest;
  const auto add = [&](const char* name, classroom::Instant time) {
    booklet.facts.emplace_back(statement::translated(name, booklet.sheets[0].language),
                               classroom::format_instant(time));
  };
  if (rules.start) add("Start", rules.start->instant());
  if (rules.end) {
    add("End", rules.end->instant());
  } else if (rules.start && rules.duration) {
    add("End", rules.start->instant() + std::chrono::ceil<std::chrono::minutes>(*rules.duration));
  }
  return booklet;
}

typeset::Booklet make_booklet(const classroom::Assignment& assignment, const std::string& language,
                              evaluate::Context& context) {
  std::vector<typeset::Sheet> sheets(assignment.exercises.size());
  for_each_problem(assignment, context, [&](std::size_t index) {
    Problem problem = assignment.exercises[index].problem;
    const evaluate::PreparedProblem prepared = typeset::prepare_samples(problem, context);
    sheets[index] = typeset::make_sheet(problem, prepared, language, context);
    if (!sheets[index].missing_figures.empty())
      throw InputError(join(sheets[index].missing_figures, "\n"));
    if (assignment.exercises[index].problem.authoring.timing.is_inferred) {
      sheets[index].warnings.emplace_back(
          "the package states no time limit, so the one that was measured here is printed");
    }
  });
  return bind_sheets(assignment, std::move(sheets));
}

}  // namespace judge::handover

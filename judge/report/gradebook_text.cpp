#include "report/gradebook_text.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/cells.hpp"

namespace judge::report {
namespace {

constexpr std::size_t kMostPairsPrinted = 5;
constexpr std::size_t kNameColumns = 32;
constexpr std::size_t kReasonColumns = 72;

std::string shorten(std::string_view text, std::size_t columns) {
  const std::string line = abbreviate(text, 1000);
  return fit(line, columns) == line ? line : std::string(fit(line, columns - 1)) + "…";
}

Cell result_cell(const Result& result) {
  if (result.label() == code_of(result.verdict)) return verdict_cell(result.verdict);
  return {std::string(result.label()), result.is_settled ? Style::kDim : Style::kWarning};
}

Cell score_cell(const Result& result) {
  return {result.is_settled ? fraction(result.score, result.max_score) : "?"};
}

std::string student_label(const Gradebook& book, std::size_t index) {
  const Student& student = book.students[index];
  if (book.layout.empty()) return abbreviate(student.name, 200);
  const bool shows_id = !student.id.empty() && student.id != student.name;
  return shorten(student.name, kNameColumns) +
         (shows_id ? " (" + shorten(student.id, kNameColumns) + ")" : "");
}

Row student_row(const Gradebook& book, std::size_t index, bool verbose) {
  const Student& student = book.students[index];
  const Result total = book.total(index);
  Row row{{shorten(student.name, verbose ? 200 : kNameColumns)},
          {shorten(student.id, kNameColumns), Style::kDim}};
  if (!book.is_assignment) row.push_back(result_cell(total));
  for (const Sheet& sheet : book.sheets) {
    if (!book.is_assignment) break;
    const Result part = book.result(index, sheet);
    row.push_back(result_cell(part));
    if (part.is_settled && part.standing == Standing::kGraded)
      row.back().text += ' ' + format_decimal(part.score, 2);
  }
  row.push_back(score_cell(total));
  std::vector<std::string> remarks = book.notes(index);
  if (student.is_late) remarks.insert(remarks.begin(), "late");
  std::ranges::copy(book.reasons(index), std::back_inserter(remarks));
  const bool needs_person = !total.is_settled || !book.notes(index).empty();
  row.push_back({shorten(join(remarks, "; "), verbose || needs_person ? 900 : kReasonColumns),
                 needs_person ? Style::kPlain : Style::kDim});
  return row;
}

std::string class_summary(const Gradebook& book) {
  std::map<std::string_view, std::size_t> counts;
  std::vector<double> scores;
  std::size_t unsettled = 0;
  for (std::size_t i = 0; i < book.students.size(); ++i) {
    const Result total = book.total(i);
    ++counts[total.label()];
    unsettled += total.is_settled ? 0 : 1;
    if (total.is_settled && total.standing == Standing::kGraded) scores.push_back(total.score);
  }
  std::vector<std::string> parts;
  for (const char* label : {"AC", "PC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "JE", "missing",
                            "ambiguous", "unreadable"}) {
    if (counts[label] > 0) parts.push_back(fmt::format("{} {}", counts[label], label));
  }
  std::string text =
      fmt::format("{}: {}\n", count_of(book.students.size(), "student"), join(parts, ", "));
  std::ranges::sort(scores);
  if (const std::size_t count = scores.size(); count > 0) {
    double sum = 0;
    for (const double score : scores) sum += score;
    text += fmt::format("Of the {} graded, the mean score is {} and the median {}\n", count,
                        format_decimal(sum / static_cast<double>(count), 1),
                        format_decimal((scores[(count - 1) / 2] + scores[count / 2]) / 2, 1));
  }
  if (unsettled > 0)
    text += fmt::format("No score yet for {}: see the rows with \"?\"\n",
                        count_of(unsettled, "student"));
  if (counts["ambiguous"] > 0)
    text +=
        "Remove a spare program or name the right one with --files, and grade again with --reuse\n";
  return text;
}

std::string format_changes(const Gradebook& book, const Painter& paint) {
  const auto [runs, reused] = count_runs(book);
  const std::string work =
      fmt::format("\nRan {} and reused {}. ", count_of(runs, "test"), count_of(reused, "result"));
  if (!book.changes) return work + "There is no finished run to compare the scores with.\n";
  if (book.changes->empty()) return work + "No score changed.\n";
  std::vector<Row> rows;
  for (const ScoreChange& change : *book.changes) {
    rows.push_back({{student_label(book, change.student)},
                    {format_decimal(change.before, 2)},
                    {"->", Style::kDim},
                    {format_decimal(change.after, 2), Style::kBold}});
  }
  return fmt::format("{}{} changed:\n{}", work, count_of(rows.size(), "score"),
                     format_table(rows, "lrlr", "  ", paint));
}

std::string format_similar(const Gradebook& book, const Sheet& sheet, const Painter& paint,
                           bool verbose) {
  if (sheet.similar.empty()) return "";
  std::vector<Row> rows;
  for (const SimilarPair& pair : sheet.similar) {
    if (rows.size() == kMostPairsPrinted && !verbose) break;
    rows.push_back({{fmt::format("{:.0f}%", 100 * pair.similarity)},
                    {student_label(book, pair.left)},
                    {student_label(book, pair.right)}});
  }
  const std::size_t more = sheet.similar.size() - rows.size();
  return fmt::format(
      "\nSimilar submissions{} (leads to check, not findings; no score is changed):\n{}{}\n",
      book.is_assignment ? " for " + abbreviate(sheet.name) : "",
      format_table(rows, "rll", "  ", paint),
      paint(Style::kDim, fmt::format("  {}--report FILE.html shows the passages side by side",
                                     more > 0 ? fmt::format("and {} more; ", more) : "")));
}

}  // namespace

std::string format_gradebook(const Gradebook& book, const Painter& paint, bool verbose) {
  const bool has_ids = std::ranges::any_of(
      book.students, [](const Student& student) { return !student.id.empty(); });
  std::vector<std::string> titles{"student", has_ids ? "id" : ""};
  for (const Sheet& sheet : book.sheets)
    titles.push_back(book.is_assignment ? shorten(sheet.name, 16) : "verdict");
  const std::string alignment = std::string(titles.size(), 'l') + "rl";
  titles.emplace_back("score");
  std::vector<Row> rows{heading(titles)};
  for (std::size_t i = 0; i < book.students.size(); ++i)
    rows.push_back(student_row(book, i, verbose));
  const std::string title = book.is_assignment
                                ? paint(Style::kBold, abbreviate(book.title, 200)) + '\n'
                                : format_title(book.sheets[0].report, paint);
  return fmt::format("{}\n{}\n{}{}", title, format_table(rows, alignment, "", paint),
                     class_summary(book), format_afterword(book, paint, verbose));
}

std::string format_afterword(const Gradebook& book, const Painter& paint, bool verbose) {
  std::string text = book.reuses ? format_changes(book, paint) : "";
  for (const Sheet& sheet : book.sheets) text += format_similar(book, sheet, paint, verbose);
  return text;
}

}  // namespace judge::report

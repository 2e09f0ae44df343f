#include <cmath>

#include "base/text.hpp"
#include "report/cells.hpp"
#include "report/json.hpp"
#include "report/json_parts.hpp"

namespace judge::report {
namespace json_parts {
namespace {

Json problem_json(const Report& report) {
  return {{"problem", report.problem},
          {"sandbox", to_json(report.sandbox)},
          {"limits", to_json(report.limits)},
          {"objective", report.is_minimised ? "min" : "max"}};
}

Json lines_json(const Work& work, const LineRange& lines) {
  return {{"file", work.sources[lines.file].name}, {"first", lines.first}, {"last", lines.last}};
}

Json similar_json(const Gradebook& book) {
  Json pairs = Json::array();
  for (const Sheet& sheet : book.sheets) {
    for (const SimilarPair& pair : sheet.similar) {
      Json passages = Json::array();
      for (const Passage& passage : pair.passages) {
        passages.push_back({lines_json(sheet.works[pair.left], passage.left),
                            lines_json(sheet.works[pair.right], passage.right)});
      }
      pairs.push_back({{"problem", sheet.name},
                       {"students", Json::array({book.students[pair.left].name,
                                                 book.students[pair.right].name})},
                       {"indices", {pair.left, pair.right}},
                       {"similarity", std::round(pair.similarity * 1000) / 1000},
                       {"passages", std::move(passages)}});
    }
  }
  return pairs;
}

Json reuse_json(const Gradebook& book) {
  const auto [runs, reused] = count_runs(book);
  Json changes = book.changes ? Json::array() : Json();
  for (const ScoreChange& change : book.changes.value_or(std::vector<ScoreChange>())) {
    changes.push_back({{"student", book.students[change.student].name},
                       {"index", change.student},
                       {"before", number(change.before)},
                       {"after", number(change.after)}});
  }
  return {{"ran", runs}, {"reused", reused}, {"changes", std::move(changes)}};
}

Json head_json(const Gradebook& book) {
  Json head{{"version", kVersion}};
  if (book.is_assignment) {
    head.update({{"problem", book.title}, {"sandbox", to_json(book.sheets[0].report.sandbox)}});
    for (const Sheet& sheet : book.sheets) {
      Json problem{{"name", sheet.name}, {"weight", sheet.weight ? number(*sheet.weight) : Json()}};
      problem.update(problem_json(sheet.report));
      problem.erase("sandbox");
      head["problems"].push_back(std::move(problem));
    }
  } else {
    head.update(problem_json(book.sheets[0].report));
  }
  head["warnings"] = book.warnings;
  if (!book.layout.empty()) head["layout"] = book.layout;
  if (book.reuses) head["reuse"] = reuse_json(book);
  if (!book.layout.empty() || book.sheets[0].was_compared) head["similar"] = similar_json(book);
  head["submissions"] = Json::array();
  return head;
}

Json work_json(const Gradebook& book, std::size_t student, const Sheet& sheet) {
  const Work& work = sheet.works[student];
  Json json = Json::object();
  if (!book.layout.empty()) {
    json = {{"status", name_of(work.standing)}, {"files", Json::array()}};
    for (const SourceFile& file : work.sources) json["files"].push_back(file.name);
  }
  if (work.standing != Standing::kGraded) json["status"] = name_of(work.standing);
  json.update(to_json(sheet.report.submissions[student]));
  if (const auto& example = work.explanation) {
    json["explanation"] = to_json(*example);
    json["explanation"].erase("message");
  }
  return json;
}

Json student_json(const Gradebook& book, std::size_t index) {
  if (book.layout.empty()) return work_json(book, index, book.sheets[0]);
  const Student& student = book.students[index];
  Json json{{"student", student.name}, {"id", student.id}, {"late", student.is_late}};
  if (!book.is_assignment) json.update(work_json(book, index, book.sheets[0]));
  json["notes"] = book.notes(index);
  if (!book.is_assignment) return json;
  const Result total = book.total(index);
  json.update({{"status", name_of(total.standing)},
               {"path", book.path(index)},
               {"verdict", code_of(total.verdict)},
               {"score", number(total.score)},
               {"max_score", number(total.max_score)},
               {"message", printable(join(book.reasons(index), "; "))}});
  for (const Sheet& sheet : book.sheets) {
    Json part{{"name", sheet.name}, {"points", number(book.result(index, sheet).score)}};
    part.update(work_json(book, index, sheet));
    json["problems"].push_back(std::move(part));
  }
  return json;
}

}  // namespace
}  // namespace json_parts

void write_gradebook_json(const Gradebook& book, const ChunkSink& sink) {
  // A student at a time, since a tree of every test of a whole class is very large.
  const std::string head = json_parts::dump(json_parts::head_json(book));
  sink(head.substr(0, head.rfind(']')));
  for (std::size_t i = 0; i < book.students.size(); ++i) {
    const std::string student = json_parts::dump(json_parts::student_json(book, i));
    sink((i > 0 ? "," : "") + replace_all('\n' + std::string(trim(student)), "\n", "\n    "));
  }
  sink("\n  ]\n}\n");
}

}  // namespace judge::report

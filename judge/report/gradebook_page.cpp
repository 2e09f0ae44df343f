#include <unordered_map>

#include <fmt/core.h>

#include "base/base64.hpp"
#include "base/cut_text.hpp"
#include "base/embedded_files.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "report/documents.hpp"
#include "report/html.hpp"
#include "report/json.hpp"
#include "report/line_diff.hpp"
#include "report/table.hpp"

namespace judge::report {
namespace {

constexpr std::size_t kLongestLogInPage = 8 * kKiB;

Json result_data(const Result& result) {
  return {{"label", result.label()},
          {"score", result.score},
          {"max", result.max_score},
          {"settled", result.is_settled}};
}

Json similar_data(const ProblemResults& problem) {
  Json pairs = Json::array();
  for (const SimilarPair& pair : problem.similar) {
    Json passages = Json::array();
    for (const Passage& passage : pair.passages) {
      passages.push_back({{passage.left.file, passage.left.first, passage.left.last},
                          {passage.right.file, passage.right.first, passage.right.last}});
    }
    pairs.push_back({{"students", {pair.left, pair.right}},
                     {"similarity", pair.similarity},
                     {"passages", passages}});
  }
  return problem.was_compared ? pairs : Json();
}

Json offered_data(const ProblemResults& problem) {
  if (!problem.offered_tests) return nullptr;
  Json tests = Json::array();
  for (const OfferedTest& test : *problem.offered_tests) {
    tests.push_back({{"input", to_base64(test.input)},
                     {"answer", to_base64(test.answer)},
                     {"catches", test.catches}});
  }
  return tests;
}

Json problem_data(const ProblemResults& problem) {
  const Report& report = problem.report;
  Json groups = Json::array();
  for (std::size_t i = 0; !report.submissions.empty() && i < report.submissions[0].groups.size();
       ++i) {
    const GroupReport& group = report.submissions[0].groups[i];
    Json tests = Json::array();
    for (const TestReport& test : group.tests) tests.push_back(printable(test.name));
    groups.push_back({{"name", printable(group.name)},
                      {"max", report.pass_fail ? 0 : group.max_score},
                      {"tests", tests}});
  }
  return {
      {"name", printable(problem.name)},
      {"limits", format_duration(report.limits.time) + " · " + format_size(report.limits.memory)},
      {"interactive", report.is_interactive},
      {"groups", groups},
      {"similar", similar_data(problem)},
      {"searched", problem.cases_searched},
      {"offered", offered_data(problem)}};
}

/// Writes a row at a time. Texts that many rows share are numbered, and written once at the end.
class PageWriter {
 public:
  /// `declared` has a text for each submission of a verification.
  PageWriter(const Gradebook& book, const ChunkSink& sink, std::vector<std::string> declared = {})
      : book_(book), sink_(sink), declared_(std::move(declared)) {}

  void write(const Json& checks) {
    sink_(html::page_start(book_.title, true, "web/report/gradebook.css"));
    sink_("<noscript>This report needs JavaScript.</noscript></main>\n");
    sink_(R"(<script type="application/json" id="data">{"book":)");
    write_data(book_data(checks));
    sink_(R"(,"rows":[)");
    for (const ProblemResults& problem : book_.problems) {
      sink_(&problem == book_.problems.data() ? "[" : ",[");
      for (std::size_t i = 0; i < book_.students.size(); ++i)
        write_data(row_data(problem, i), i > 0);
      sink_("]");
    }
    sink_(R"(],"texts":[)");
    for (std::size_t i = 0; i < texts_.size(); ++i) write_data(*texts_[i], i > 0);
    sink_("]}</script>\n");
    write_whole_inputs();
    sink_("<script type=\"module\">");
    sink_(embedded_file("web/report/script.js").value());
    sink_("</script></body></html>\n");
  }

 private:
  /// With no "<", nothing in the data can end the element that holds it.
  void write_data(const Json& data, bool follows_another = false) {
    sink_((follows_another ? ",\n" : "") +
          replace_all(data.dump(-1, ' ', false, Json::error_handler_t::replace), "<", "\\u003c"));
  }

  /// Each is an element of its own, which is not parsed until it is asked for.
  void write_whole_inputs() {
    for (const ProblemResults& problem : book_.problems) {
      for (const auto& [test, input] : problem.report.whole_inputs) {
        sink_(
            fmt::format(R"(<script type="text/plain" data-problem="{}" data-test="{}">{}</script>)"
                        "\n",
                        &problem - book_.problems.data(), escape_html(test), to_base64(input)));
      }
    }
  }

  std::size_t number_of(std::string_view text) {
    const auto [entry, is_new] = numbers_.emplace(shown_text(text), texts_.size());
    if (is_new) texts_.push_back(&entry->first);
    return entry->second;
  }

  [[nodiscard]] Json book_data(const Json& checks) const {
    Json data{{"title", printable(book_.title)},
              {"isClass", !book_.layout.empty()},
              {"isAssignment", book_.is_assignment},
              {"isMarked", book_.is_marked},
              {"warnings", printable_list(book_.warnings)},
              {"spacingLegend", kSpacingLegend},
              {"checks", checks},
              {"students", Json::array()},
              {"changes", Json::array()}};
    if (const std::string advice = advice_on_labels(book_); !advice.empty())
      data["warnings"].push_back(advice + '.');
    for (std::size_t i = 0; i < book_.students.size(); ++i) {
      const Student& student = book_.students[i];
      data["students"].push_back({{"name", printable(student.name)},
                                  {"id", printable(student.id)},
                                  {"late", student.is_late},
                                  {"total", result_data(book_.total(i))},
                                  {"final", result_data(book_.final_result(i))},
                                  {"adjustments", printable_list(book_.adjustments(i))},
                                  {"declared", printable(i < declared_.size() ? declared_[i] : "")},
                                  {"reasons", printable_list(book_.reasons(i))},
                                  {"notes", printable_list(book_.notes(i))}});
    }
    for (const ProblemResults& problem : book_.problems)
      data["problems"].push_back(problem_data(problem));
    for (const ScoreChange& change : book_.changes.value_or(std::vector<ScoreChange>()))
      data["changes"].push_back(
          {change.student, change.before, change.after, printable(change.reason)});
    return data;
  }

  Json excerpt_data(const Excerpt& excerpt, std::string_view text) {
    const bool is_part = excerpt.text.size() != excerpt.whole_size;
    return {number_of(text), excerpt.first_line, is_part ? excerpt.whole_size : 0};
  }

  const Json& shared_excerpt_data(const Excerpt& excerpt) {
    Json& known = excerpts_[&excerpt];
    if (known.is_null()) known = excerpt_data(excerpt, excerpt.text);
    return known;
  }

  Json evidence_data(const Evidence& seen) {
    const LineDiff diff = diff_of(*seen.answer, seen.output);
    return {{"input", shared_excerpt_data(*seen.input)},
            {"answer", excerpt_data(*seen.answer, join(diff.answer, "\n") + '\n')},
            {"output", excerpt_data(seen.output, join(diff.output, "\n") + '\n')},
            {"errors", number_of(seen.error_tail)},
            {"rows", number_of(diff.rows)},
            {"showsSpacing", diff.shows_spacing}};
  }

  Json example_data(const std::optional<Counterexample>& example, bool is_interactive) {
    if (!example) return nullptr;
    const Evidence& seen = examples_.emplace_back(html::evidence_of(*example, is_interactive));
    Json data = evidence_data(seen);
    data.update({{"verdict", code_of(example->verdict)}, {"message", number_of(example->message)}});
    if (is_interactive) data["transcript"] = number_of(seen.output.text);
    return data;
  }

  Json test_data(const TestReport& test) {
    Json data{{"message", number_of(test.message)}};
    if (test.output_hash != 0)
      data["same"] = outputs_.emplace(test.output_hash, outputs_.size()).first->second;
    if (!test.transcript.empty()) data["transcript"] = number_of(test.transcript);
    if (test.evidence) data.update(evidence_data(*test.evidence));
    return data;
  }

  Json row_data(const ProblemResults& problem, std::size_t student) {
    const SubmissionReport& submission = problem.report.submissions[student];
    Json sources = Json::array();
    for (const SourceFile& file : problem.works[student].sources)
      sources.push_back({printable(file.name), shown_text(file.text), file.is_cut});
    std::string verdicts;
    std::vector<double> scores;
    std::vector<long> times;
    std::vector<Bytes> memories;
    Json failures = Json::array();
    for (const GroupReport& group : submission.groups) {
      scores.push_back(group.score);
      for (const TestReport& test : group.tests) {
        if (test.has_failed()) failures.push_back({verdicts.size(), test_data(test)});
        verdicts += code_of(test.verdict)[0];
        times.push_back(test.cpu.count());
        memories.push_back(test.memory / kKiB);
      }
    }
    return {{"result", result_data(book_.result(student, problem))},
            {"language", submission.language},
            {"path", printable(submission.path)},
            {"message", printable(submission.message)},
            {"log", number_of(start_of_text(submission.compile_log, kLongestLogInPage))},
            {"sources", std::move(sources)},
            {"timeLimit", submission.time_limit.count()},
            {"memoryLimit", submission.memory_limit / kKiB},
            {"scores", scores},
            {"verdicts", verdicts},
            {"times", times},
            {"memories", memories},
            {"missed",
             example_data(problem.works[student].missed_failure, problem.report.is_interactive)},
            {"explanation",
             example_data(problem.works[student].explanation, problem.report.is_interactive)},
            {"failures", std::move(failures)}};
  }

  const Gradebook& book_;
  const ChunkSink& sink_;
  std::vector<std::string> declared_;
  std::vector<Evidence> examples_;  // which keep their excerpts' addresses from being used again
  std::unordered_map<std::string, std::size_t> numbers_;
  std::vector<const std::string*> texts_;
  std::unordered_map<const Excerpt*, Json> excerpts_;
  std::unordered_map<std::uint64_t, std::size_t> outputs_;
};

}  // namespace

void write_html(const Gradebook& book, const ChunkSink& sink) {
  PageWriter(book, sink).write(nullptr);
}

void write_html(const Verification& verification, const ChunkSink& sink) {
  const Report& report = verification.report;
  Gradebook book{.title = report.problem, .warnings = report.warnings};
  std::vector<Work> works;
  std::vector<std::string> declared;
  for (std::size_t i = 0; i < report.submissions.size(); ++i) {
    const Declaration& declaration = verification.declarations[i];
    book.students.push_back({.name = report.submissions[i].path});
    if (!declaration.is_met) book.students[i].notes.emplace_back("not as declared");
    works.push_back({.sources = declaration.sources});
    declared.push_back(declaration.text);
  }
  book.problems.push_back({book.title, {}, report, std::move(works)});
  Json checks = Json::array();
  for (const CheckReport& check : verification.checks) {
    Json findings = Json::array();
    for (const Finding& finding : check.findings) {
      findings.push_back({{"isError", finding.level == Finding::Level::kError},
                          {"code", finding.code},
                          {"subject", printable(finding.subject)},
                          {"message", printable(finding.message)}});
    }
    checks.push_back({{"title", check.title},
                      {"summary", printable(check.summary)},
                      {"wasRun", check.was_run},
                      {"findings", findings}});
  }
  PageWriter(book, sink, std::move(declared)).write(checks);
}

}  // namespace judge::report

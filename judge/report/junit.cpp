#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include <fmt/format.h>

#include "base/cut_text.hpp"
#include "base/text.hpp"
#include "report/documents.hpp"
#include "report/table.hpp"

namespace judge::report {
namespace {

struct XmlCase {
  std::string name;
  std::string_view outcome;  // "failure", "error", "skipped", or empty if it passed
  std::string type;
  std::string message;
  Duration time{};
};

struct XmlSuite {
  std::string name;
  std::vector<std::pair<std::string, std::string>> properties;
  std::vector<XmlCase> cases;
};

/// XML cannot hold these two, even as references.
std::string for_xml(std::string_view text) {
  return replace_all(replace_all(printable(text), "\xef\xbf\xbe", "\\ufffe"), "\xef\xbf\xbf",
                     "\\uffff");
}

void set_attribute(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = for_xml(value).c_str();
}

std::string in_seconds(Duration time) {
  return fmt::format("{:.3f}", std::chrono::duration<double>(time).count());
}

struct XmlTotals {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  Duration time{};

  void add(const XmlSuite& suite) {
    tests += suite.cases.size();
    failures += std::ranges::count(suite.cases, "failure", &XmlCase::outcome);
    errors += std::ranges::count(suite.cases, "error", &XmlCase::outcome);
    for (const XmlCase& each : suite.cases) time += each.time;
  }

  void write(pugi::xml_node node, std::string_view name) const {
    set_attribute(node, "name", name);
    node.append_attribute("tests") = tests;
    node.append_attribute("failures") = failures;
    node.append_attribute("errors") = errors;
    set_attribute(node, "time", in_seconds(time));
  }
};

void add_case(pugi::xml_node suite, const std::string& suite_name, const XmlCase& each) {
  pugi::xml_node node = suite.append_child("testcase");
  set_attribute(node, "classname", suite_name);
  set_attribute(node, "name", each.name);
  set_attribute(node, "time", in_seconds(each.time));
  if (each.outcome.empty() && each.message.empty()) return;
  pugi::xml_node detail =
      node.append_child(each.outcome.empty() ? "system-out" : each.outcome.data());
  if (!each.outcome.empty() && !each.message.empty())
    set_attribute(detail, "message", abbreviate(split(trim(each.message), '\n')[0], 400));
  if (each.outcome == "skipped") return;
  if (!each.outcome.empty()) set_attribute(detail, "type", each.type);
  detail.text() = for_xml(each.message).c_str();
}

std::string suite_xml(const XmlSuite& suite) {
  pugi::xml_document document;
  pugi::xml_node node = document.append_child("testsuite");
  XmlTotals totals;
  totals.add(suite);
  totals.write(node, suite.name);
  node.append_attribute("skipped") = std::ranges::count(suite.cases, "skipped", &XmlCase::outcome);
  if (!suite.properties.empty()) node.append_child("properties");
  for (const auto& [name, value] : suite.properties) {
    const pugi::xml_node property = node.child("properties").append_child("property");
    set_attribute(property, "name", name);
    set_attribute(property, "value", value);
  }
  for (const XmlCase& each : suite.cases) add_case(node, suite.name, each);
  std::ostringstream text;
  node.print(text, "  ", pugi::format_default, pugi::encoding_utf8, 1);
  return text.str();
}

/// Each suite is made twice, for the totals and for its text, so that only one is ever in memory.
void write_suites(const std::string& name, std::size_t count,
                  const std::function<XmlSuite(std::size_t)>& make, const ChunkSink& sink) {
  XmlTotals totals;
  for (std::size_t i = 0; i < count; ++i) totals.add(make(i));
  pugi::xml_document document;
  totals.write(document.append_child("testsuites"), name);
  std::ostringstream empty;
  document.first_child().print(empty, "", pugi::format_raw | pugi::format_no_empty_element_tags);
  sink("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  sink(replace_all(empty.str(), "</testsuites>", "\n"));
  for (std::size_t i = 0; i < count; ++i) sink(suite_xml(make(i)));
  sink("</testsuites>\n");
}

std::string_view outcome_for(Verdict verdict) {
  if (verdict == Verdict::kAC) return "";
  return verdict == Verdict::kSkip ? "skipped" : verdict == Verdict::kJE ? "error" : "failure";
}

XmlSuite student_suite(const Gradebook& book, std::size_t index, const ProblemResults& problem) {
  const Student& student = book.students[index];
  const SubmissionReport& submission = problem.report.submissions[index];
  const Result result = book.result(index, problem);
  XmlSuite suite{student.name + (student.id.empty() ? "" : " (" + student.id + ")") +
                     (book.is_assignment ? ": " + problem.name : ""),
                 {{"verdict", std::string(result.label())},
                  {"score", result.is_settled ? fraction(result.score, result.max_score) : ""}}};
  if (const Result last = book.final_result(index); book.is_marked) {
    suite.properties.insert(
        suite.properties.end(),
        {{"final_score", last.is_settled ? fraction(last.score, last.max_score) : ""},
         {"adjustments", join(book.adjustments(index), "; ")}});
  }
  const bool is_compile_error = submission.verdict == Verdict::kCE;
  if (is_compile_error || !submission.message.empty()) {
    suite.cases.push_back({is_compile_error ? "compile" : "submission",
                           submission.verdict == Verdict::kJE ? "error" : "failure",
                           std::string(result.label()),
                           is_compile_error ? submission.compile_log : submission.message});
    return suite;
  }
  for (const GroupReport& group : submission.groups) {
    for (const TestReport& test : group.tests) {
      suite.cases.push_back(
          {test.name, outcome_for(test.verdict), std::string(code_of(test.verdict)),
           test.verdict == Verdict::kSkip ? group.message : test.message, test.cpu});
    }
  }
  if (submission.verdict != Verdict::kAC && deciding_test(submission) == nullptr)
    suite.cases.push_back(
        {"score", "failure", std::string(result.label()), "less than the full score"});
  return suite;
}

/// Viewers show the text of a failure, and seldom a suite's properties.
XmlSuite with_notes(XmlSuite suite, const std::vector<std::string>& notes) {
  const auto failed = std::ranges::find_if(suite.cases, [](const XmlCase& each) {
    return each.outcome == "failure" || each.outcome == "error";
  });
  for (const std::string& note : notes) {
    if (failed != suite.cases.end()) failed->message += "\nnote: " + note;
  }
  return suite;
}

XmlSuite check_suite(const CheckReport& check, bool is_strict) {
  XmlSuite suite{check.title};
  if (check.findings.empty())
    suite.cases.push_back({check.title, check.was_run ? "" : "skipped", "", check.summary});
  for (const Finding& finding : check.findings) {
    const bool fails = is_strict || finding.level == Finding::Level::kError;
    suite.cases.push_back({finding.code + ": " + finding.subject, fails ? "failure" : "",
                           finding.code, fails ? finding.message : "warning: " + finding.message});
  }
  return suite;
}

std::string describe_example(const Counterexample& example) {
  return fmt::format("{}\ninput:\n{}", example.message, start_of_text(example.input, 4 * kKiB));
}

XmlSuite mutant_suite(const MutationReport& report) {
  XmlSuite suite{report.reference};
  if (report.reference_failure)
    suite.cases.push_back(
        {"reference", "failure", "reference", describe_example(*report.reference_failure)});
  for (const MutantReport& mutant : report.mutants) {
    XmlCase each{fmt::format("line {}:{}: {}", mutant.line, mutant.column, mutant.change), "",
                 name_of(mutant.status)};
    if (mutant.status == MutantStatus::kHole) {
      each.outcome = "failure";
      each.message = "the tests miss it: " + (mutant.proof ? describe_example(*mutant.proof) : "");
    } else if (mutant.status != MutantStatus::kKilled) {
      each.outcome = "skipped";
      each.message = each.type;
    }
    suite.cases.push_back(std::move(each));
  }
  if (report.untried > 0)
    suite.cases.push_back({count_of(report.untried, "more mutant"), "skipped", "untried",
                           "not tried for lack of time"});
  return suite;
}

std::vector<XmlSuite> suites_of(const Verification& verification) {
  std::vector<XmlSuite> suites;
  suites.reserve(verification.checks.size());
  for (const CheckReport& check : verification.checks)
    suites.push_back(check_suite(check, verification.is_strict));
  return suites;
}

std::vector<XmlSuite> suites_of(const MutationReport& report) {
  return {mutant_suite(report)};
}

void write_all_suites(const std::string& name, const std::vector<XmlSuite>& suites,
                      const ChunkSink& sink) {
  write_suites(
      name, suites.size(), [&](std::size_t i) { return suites[i]; }, sink);
}

template <typename Result>
std::vector<XmlSuite> suites_of(const SetResult<Result>& set) {
  std::vector<XmlSuite> all;
  for (const auto& entry : set.problems) {
    const XmlSuite unread{
        "package",
        {},
        {{"package", entry.is_judge_error ? "error" : "failure", "error", entry.error}}};
    for (XmlSuite& suite : entry.result ? suites_of(*entry.result) : std::vector{unread}) {
      suite.name.insert(0, entry.name + ": ");
      all.push_back(std::move(suite));
    }
  }
  return all;
}

}  // namespace

void write_junit(const Gradebook& book, const ChunkSink& sink) {
  const std::size_t count = book.problems.size();
  const auto suite_at = [&](std::size_t i) {
    const ProblemResults& problem = book.problems[i % count];
    return with_notes(student_suite(book, i / count, problem),
                      problem.report.submissions[i / count].notes);
  };
  write_suites(book.title, book.students.size() * count, suite_at, sink);
}

void write_junit(const Verification& verification, const ChunkSink& sink) {
  write_all_suites(verification.report.problem, suites_of(verification), sink);
}

void write_junit(const MutationReport& report, const ChunkSink& sink) {
  write_all_suites(report.about.problem, suites_of(report), sink);
}

void write_junit(const SetResult<Verification>& set, const ChunkSink& sink) {
  write_all_suites(set.name, suites_of(set), sink);
}

void write_junit(const SetResult<MutationReport>& set, const ChunkSink& sink) {
  write_all_suites(set.name, suites_of(set), sink);
}

}  // namespace judge::report

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "grade/stored_results.hpp"
#include "verify/checks.hpp"

namespace judge::verify {
namespace {

// Leaks do no harm in a solution, and looking for them needs ptrace.
constexpr auto kOptions =
    "ASAN_OPTIONS=detect_leaks=0:print_legend=0:allocator_may_return_null=1:quarantine_size_mb=64";

/// The line of standard error that says what a sanitizer or the standard library found.
std::string find_diagnostic(const std::string& errors) {
  for (const std::string& line : split(errors, '\n')) {
    const bool is_assertion = line.find("Assertion") != std::string::npos &&
                              line.find("/include/c++/") != std::string::npos;
    if (is_assertion)
      return "the standard library was misused: " +
             abbreviate(line.substr(line.find("Assertion")), 200);
    if (line.starts_with("SUMMARY: AddressSanitizer"))
      return abbreviate(line.substr(line.find(' ') + 1), 300);
    if (line.find(": runtime error: ") != std::string::npos) return abbreviate(line, 300);
  }
  return "";
}

}  // namespace

CheckReport check_sanitizers(const CheckTarget& target, const evaluate::Evaluator& evaluator) {
  const Problem& problem = target.problem;
  CheckReport check{"sanitizers", "no reference in C or C++", false};
  if (!problem.authoring.reference) return check;
  language::Language language =
      language::language_of(*problem.authoring.reference, target.context.languages);
  if (language.sanitize.empty()) return check;
  language.compile = language.sanitize;
  language.precompile.clear();  // not worth it for one program
  language.retry_if = {};
  language.environment.emplace_back(kOptions);
  target.context.progress({"compiling", 0, 1, "the reference with sanitizers"});
  const language::Compilation compiled =
      target.context.compiler.compile_for(problem.judging, *problem.authoring.reference, language);
  const std::string subject = problem.authoring.reference->path.filename();
  check.summary = "could not be run";
  if (!compiled.program) {
    check.warn("not-checked", subject,
               "it does not compile with the sanitizers: " + abbreviate(trim(compiled.log), 300));
    return check;
  }
  Limits limits = setter_limits(problem.judging.limits);
  limits.stack = kGiB;
  limits.memory *= 2;
  // Where sanitizers cannot run that is a finding, and no fault of the toolchain.
  language::Program program = *compiled.program;
  program.language = &language::language_of(*problem.authoring.reference, target.context.languages);
  target.each_test(
      "running sanitizers", check,
      [&](const Group&, const Test& test, const evaluate::TestCase& data, CheckReport& own) {
        const RunResult run = evaluator.solve(program, data, {limits}).run;
        const std::string diagnostic = find_diagnostic(program.with_own_names(run.error_tail));
        if (!diagnostic.empty()) return own.error("undefined-behaviour", test.name, diagnostic);
        if (ended_well(run)) return;
        own.warn("not-checked", test.name,
                 "the reference does not finish under the sanitizers: " +
                     split(classify(run, program.action(limits).limits, {}).message, '\n')[0]);
      });
  const std::size_t total = target.tests().size();
  check.summary = fmt::format("the reference is clean on {} of {}", total - check.findings.size(),
                              count_of(total, "test"));
  check.was_run = true;
  // One finding for each place in the source is enough.
  std::set<std::string> places;
  std::erase_if(check.findings, [&](const Finding& finding) {
    return !places.insert(finding.message.substr(0, finding.message.find(": runtime error")))
                .second;
  });
  return check;
}

}  // namespace judge::verify

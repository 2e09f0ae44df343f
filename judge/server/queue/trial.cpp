#include "server/queue/trial.hpp"

#include <algorithm>

#include "base/cut_text.hpp"
#include "base/text.hpp"
#include "check/function_inputs.hpp"
#include "server/queue/documents.hpp"

namespace judge::server {
namespace {

constexpr Bytes kLongestTrialText = 64 * kKiB;

struct TrialTest {
  TestReport report;
  evaluate::TestCase data;
  Excerpt output;
  std::string error_tail;
};

Json trial_test_json(const TrialTest& test) {
  const Json all = report::json_parts::to_json(test.report);
  Json json;
  for (const char* key : {"name", "verdict", "message", "cpu_ms", "memory_kib", "transcript"}) {
    if (all.contains(key)) json[key] = all[key];
  }
  const auto shown = [](const execute::Data& data) {
    return printable(data.read(kLongestTrialText));
  };
  json["input"] = shown(test.data.input);
  json["answer"] = test.data.answer.is_set() ? Json(shown(test.data.answer)) : Json();
  json["output"] = printable(start_of_text(test.output.text, kLongestTrialText));
  json["error_output"] = printable(test.error_tail);
  json["is_cut"] =
      test.output.is_cut || std::max<Bytes>({test.data.input.size(), test.data.answer.size(),
                                             test.output.text.size()}) > kLongestTrialText;
  return json;
}

JobResult trial_result(Verdict verdict, const std::string& compile_log, const std::string& message,
                       Json tests = Json::array()) {
  return {.verdict = verdict,
          .document = compact_json({{"verdict", code_of(verdict)},
                                    {"compile_log", printable(compile_log)},
                                    {"message", printable(message)},
                                    {"tests", std::move(tests)}})};
}

std::vector<evaluate::PreparedTest> samples_of(const evaluate::PreparedProblem& problem) {
  std::vector<evaluate::PreparedTest> tests = evaluate::list_tests(problem.judging, problem.tests);
  std::erase_if(tests, [](const evaluate::PreparedTest& test) { return !test.group->sample; });
  tests.resize(std::min(tests.size(), kMostSamplesShown));
  return tests;
}

std::vector<TrialTest> try_samples(const language::Program& program,
                                   const evaluate::PreparedProblem& problem,
                                   const evaluate::Evaluator& evaluator) {
  std::vector<TrialTest> tests;
  for (const evaluate::PreparedTest& sample : samples_of(problem)) {
    grade::TestOutcome outcome = grade::judge_test(
        evaluator, program, *sample.data, {problem.judging.limits},
        {.is_sample = true, .has_transcript = problem.judging.interactor() != nullptr});
    outcome.report.name = sample.test->name;
    tests.push_back({std::move(outcome.report), *sample.data, std::move(outcome.output),
                     std::move(outcome.error_tail)});
    if (tests.back().report.verdict == Verdict::kTLE) break;
  }
  return tests;
}

/// The program gets the arguments and the files of the first sample.
TrialTest try_input(const language::Program& program, std::string input,
                    const evaluate::PreparedProblem& problem,
                    const evaluate::Evaluator& evaluator) {
  const std::vector<evaluate::PreparedTest> samples = samples_of(problem);
  TrialTest test{{.name = "input"}, samples.empty() ? evaluate::TestCase() : *samples[0].data};
  // Every test's input has such lines, and a text box often leaves the last one open.
  input = replace_all(input, "\r\n", "\n");
  if (!input.empty() && !input.ends_with('\n')) input += '\n';
  test.data.input = execute::Data(std::move(input));
  test.data.answer = {};
  if (const Signature* function = problem.judging.function()) {
    if (const auto fault = check::find_argument_fault(*function, test.data.input.open())) {
      test.report.verdict = Verdict::kWA;
      test.report.message = "the input cannot be used: " + *fault;
      return test;
    }
  }
  const evaluate::Evaluation run = evaluator.solve(program, test.data, {problem.judging.limits});
  test.report.verdict = run.judgement.verdict;
  test.report.message = run.judgement.message;
  test.report.cpu = run.run.cpu;
  test.report.memory = run.run.peak_memory;
  test.output = {.text = run.output.read(kLongestTrialText),
                 .is_cut = run.output.size() > kLongestTrialText};
  test.error_tail = from_whole_character(program.with_own_names(run.run.error_tail));
  return test;
}

}  // namespace

JobResult run_trial(const grade::Submission& submission, const std::optional<std::string>& input,
                    const evaluate::PreparedProblem& problem, const evaluate::Evaluator& evaluator,
                    evaluate::Context& context) {
  const language::Compilation compilation =
      context.compiler.compile_for(problem.judging, submission.source, *submission.language);
  const std::string log =
      replace_all(compilation.log, submission.source.path.native(), submission.name);
  if (!compilation.program) return trial_result(Verdict::kCE, log, "");
  const std::vector<TrialTest> tests =
      input ? std::vector{try_input(*compilation.program, *input, problem, evaluator)}
            : try_samples(*compilation.program, problem, evaluator);
  const TestReport* failure = nullptr;
  Json list = Json::array();
  for (const TrialTest& test : tests) {
    if (test.report.verdict == Verdict::kJE) return failed_trial(test.report.message);
    if (failure == nullptr && test.report.has_failed()) failure = &test.report;
    list.push_back(trial_test_json(test));
  }
  if (failure == nullptr) return trial_result(Verdict::kAC, log, "", std::move(list));
  return trial_result(failure->verdict, log, failure->message, std::move(list));
}

JobResult failed_trial(const std::string& message) {
  return trial_result(Verdict::kJE, "", message);
}

}  // namespace judge::server

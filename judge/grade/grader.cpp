#include "grade/grader.hpp"

#include <algorithm>
#include <mutex>

#include "base/serialise.hpp"
#include "evaluate/custom_grader.hpp"
#include "grade/excerpts.hpp"
#include "grade/schedule.hpp"
#include "grade/stored_results.hpp"
#include "model/score.hpp"

namespace judge::grade {
namespace {

/// For all submissions together, beyond their first failures and the samples.
constexpr Bytes kEvidenceBytes = 8 * kMiB;
constexpr Bytes kEvidenceOverhead = 200;
constexpr std::chrono::milliseconds kLeastSleep{50};

/// A submission's next test goes before a new submission, so a core stays with one submission, and
/// no test is run that the one before it makes needless. Only a core that would idle runs ahead.
class Grader {
 public:
  Grader(const evaluate::PreparedProblem& prepared, const evaluate::Evaluator& evaluator,
         const std::vector<Submission>& submissions, const GradeOptions& options,
         evaluate::Context& context, Report& report)
      : judging_(prepared.judging),
        prepared_(prepared),
        evaluator_(evaluator),
        submissions_(submissions),
        options_(options),
        context_(context),
        report_(report),
        keys_(prepared.tests.size()),
        tasks_(context.pool) {
    report_.submissions.resize(submissions.size());
    for (std::size_t group = 0; group < keys_.size(); ++group) {
      test_count_ += prepared.tests[group].size();
      for (std::size_t i = 0; options.series && i < prepared.tests[group].size(); ++i)
        keys_[group].push_back(key_of({group, i}));
    }
  }

  void run() {
    for (std::size_t i = 0; i < submissions_.size(); ++i)
      tasks_.add(execute::Priority::kNew,
                 [this, i] { start(submissions_[i], report_.submissions[i]); });
    tasks_.wait();
    const CustomGrader grader = evaluate::compile_grader(judging_, context_);
    for (SubmissionReport& report : report_.submissions) {
      for (std::size_t i = 0; options_.keeps_samples && i < report.groups.size(); ++i) {
        if (judging_.groups[i].sample)
          std::ranges::copy(report.groups[i].tests, std::back_inserter(report.samples));
      }
      score(judging_, options_.extra_tests != ExtraTests::kNone, report, grader);
      if (report.verdict == Verdict::kAC) report.notes.clear();
    }
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  /// A submission that has compiled.
  struct Active {
    SubmissionReport& report;
    language::Program program;
    Schedule schedule;
    std::optional<ResultLog> log;
    std::size_t running = 0;
    std::size_t started = 0;
    bool is_offered = false;  // to idle cores
    bool has_idled = false;
    TestPosition first_failure{SIZE_MAX};
    TestPosition first_partial{SIZE_MAX};  // that passes
    std::size_t last_failed_group = SIZE_MAX;
    Bytes evidence_bytes = 0;
  };

  [[nodiscard]] Detail detail_for(TestPosition position) const {
    const bool is_sample = judging_.groups[position.group].sample;
    return {is_sample, judging_.interactor() != nullptr &&
                           (options_.keeps_transcripts || (is_sample && options_.keeps_samples))};
  }

  [[nodiscard]] std::string key_of(TestPosition position) const {
    evaluate::TestCase test = prepared_.tests[position.group][position.test];
    // Adding a test changes what the others are worth, which matters only to a checker program.
    if (!judging_.output_validator()) test.points = 0;
    return digest_of(test, detail_for(position));
  }

  void start(const Submission& submission, SubmissionReport& report) {
    announce(Lock(mutex_), "compiling", submission.shown_path());
    const RunLimits limits = run_limits(options_.test.limits, submission.language->allowance);
    report = {.path = submission.shown_path(),
              .language = submission.language->id,
              .groups = blank_groups(judging_),
              .time_limit = limits.cpu,
              .memory_limit = limits.memory};
    std::shared_ptr<Active> active;
    try {
      active = compile(submission, report);
    } catch (const std::runtime_error& error) {
      report.verdict = Verdict::kJE;
      report.message = error.what();
    }
    const Lock lock(mutex_);
    active ? tasks_.add(execute::Priority::kStarted, [this, active] { go_on(active); }) : finish(0);
  }

  std::shared_ptr<Active> compile(const Submission& submission, SubmissionReport& report) {
    language::Compilation compilation =
        context_.compiler.compile_for(judging_, submission.source, *submission.language);
    report.compile_log = std::move(compilation.log);
    report.notes = std::move(compilation.notes);
    if (!compilation.program) {
      report.verdict = Verdict::kCE;
      return nullptr;
    }
    Active active{report, std::move(*compilation.program),
                  Schedule(judging_, options_.extra_tests, options_.keeps_samples)};
    if (options_.series) {
      active.log.emplace(
          context_.store,
          digest_of(options_.series, options_.test, evaluator_.rules(), active.program),
          options_.is_afresh);
    }
    return std::make_shared<Active>(std::move(active));
  }

  /// Runs the submission's next test. Whoever ends its last running test takes it on from there.
  void go_on(const std::shared_ptr<Active>& active, bool is_on_idle_core = false) {
    Lock lock(mutex_);
    if (is_on_idle_core) active->is_offered = false;
    if (is_on_idle_core && active->running == 0) return;
    const std::optional<TestPosition> position = active->schedule.next();
    if (!position) {
      if (active->running > 0) return;
      active->log.reset();
      return finish(active->started);
    }
    const bool has_more = ++active->started < test_count_;
    if (has_more && options_.shares_tests && !std::exchange(active->is_offered, true))
      tasks_.add(execute::Priority::kIdle, [this, active] { go_on(active, true); });
    ++active->running;
    run_test(lock, *active, *position);
    if (--active->running == 0)
      tasks_.add(execute::Priority::kStarted, [this, active] { go_on(active); });
  }

  void finish(std::size_t tests_run) {
    tests_done_ += test_count_ - tests_run;
    if (++submissions_done_ == submissions_.size()) tasks_.cancel();
  }

  void run_test(Lock& lock, Active& active, TestPosition position) {
    TestReport& result = active.report.groups[position.group].tests[position.test];
    const Duration limit = active.report.time_limit;
    announce(lock, "judging", active.report.path + "  " + result.name);
    // A run that kept a core busy would have been stopped by then.
    const Duration grace = kLeastSleep + (active.has_idled ? Duration() : limit * 9 / 8);
    if (options_.lends_cores && context_.pool.cores() > 1 &&
        submissions_.size() > context_.pool.cores())
      context_.pool.lend_core_from(execute::WorkerPool::Clock::now() + grace);
    lock.unlock();
    const std::string* key = active.log ? &keys_[position.group][position.test] : nullptr;
    std::optional<TestOutcome> outcome = key != nullptr ? active.log->recall(*key) : std::nullopt;
    const bool was_stored = outcome.has_value();
    if (!was_stored) {
      outcome =
          judge_test(evaluator_, active.program, prepared_.tests[position.group][position.test],
                     options_.test, detail_for(position));
      if (key != nullptr) active.log->remember(*key, *outcome);
    }
    lock.lock();

    ++(was_stored ? report_.reused : report_.runs);
    ++tests_done_;
    outcome->report.name = std::move(result.name);
    result = std::move(outcome->report);
    const Group& group = judging_.groups[position.group];
    review_partial_credit(judging_, group, group.tests[position.test], result);
    if (options_.on_test) options_.on_test(position, result);
    active.has_idled = result.verdict == Verdict::kTLE && result.cpu < limit / 4;
    const std::optional<Timing>& margins = options_.test.margins;
    const bool has_finished_late =
        margins && result.cpu > limit && result.cpu < limit * margins->too_slow_margin;
    active.schedule.record(position, result, !has_finished_late);
    if (wants_evidence(active, position, result)) keep_evidence(lock, active, position, *outcome);
  }

  /// When room runs short, the first failure of each group goes before the later ones.
  bool wants_evidence(Active& active, TestPosition position, const TestReport& result) const {
    if (result.verdict == Verdict::kJE) return false;
    const bool is_kept_sample = options_.keeps_samples && judging_.groups[position.group].sample;
    if (!result.has_failed()) return is_kept_sample;
    TestPosition& first = passes(judging_, result) ? active.first_partial : active.first_failure;
    const bool is_first = position < first;
    if (is_first) first = position;
    const bool opens_group =
        std::exchange(active.last_failed_group, position.group) != position.group;
    const Bytes room = kEvidenceBytes / submissions_.size() / (opens_group ? 1 : 2);
    return is_first || is_kept_sample || (options_.keeps_evidence && active.evidence_bytes < room);
  }

  void keep_evidence(Lock& lock, Active& active, TestPosition position, TestOutcome& outcome) {
    const evaluate::TestCase& data = prepared_.tests[position.group][position.test];
    const bool is_sample = judging_.groups[position.group].sample;
    Bytes spent = kEvidenceOverhead + outcome.output.text.size() + outcome.error_tail.size();
    lock.unlock();
    Evidence evidence{excerpts_.get(data.input, {}, is_sample, spent),
                      excerpts_.get(data.answer, outcome.answer_start, is_sample, spent),
                      std::move(outcome.output), std::move(outcome.error_tail)};
    lock.lock();
    if (!is_sample) active.evidence_bytes += spent;
    active.report.groups[position.group].tests[position.test].evidence =
        std::make_shared<const Evidence>(std::move(evidence));
  }

  void announce(const Lock& /*held*/, std::string_view activity, std::string_view subject) const {
    context_.progress({activity, tests_done_, test_count_ * submissions_.size(), subject});
  }

  const Judging& judging_;
  const evaluate::PreparedProblem& prepared_;
  const evaluate::Evaluator& evaluator_;
  const std::vector<Submission>& submissions_;
  const GradeOptions& options_;
  evaluate::Context& context_;
  Report& report_;
  SharedExcerpts excerpts_;
  std::vector<std::vector<std::string>> keys_;  // of the tests, if results are stored
  std::size_t test_count_ = 0;

  std::mutex mutex_;
  std::size_t tests_done_ = 0;
  std::size_t submissions_done_ = 0;
  execute::TaskGroup tasks_;  // last, since they use all the rest
};

}  // namespace

Report grade(const evaluate::PreparedProblem& prepared, const evaluate::Evaluator& evaluator,
             const std::vector<Submission>& submissions, const GradeOptions& options,
             evaluate::Context& context) {
  Report report{.problem = prepared.name,
                .limits = options.test.limits,
                .pass_fail = prepared.judging.pass_fail,
                .is_interactive = prepared.judging.interactor() != nullptr,
                .is_minimised = prepared.judging.is_minimised,
                .sandbox = context.describe_sandbox()};
  Grader(prepared, evaluator, submissions, options, context, report).run();
  return report;
}

Report grade(const Problem& problem, const evaluate::PreparedProblem& prepared,
             const std::vector<Submission>& submissions, const GradeOptions& options,
             evaluate::Context& context) {
  Report report = grade(prepared, evaluate::Evaluator(prepared.judging, context), submissions,
                        options, context);
  report.has_inferred_limit = problem.authoring.timing.is_inferred;
  report.warnings = problem.warnings;
  return report;
}

void compile_ahead(const Judging& judging, const std::vector<Submission>& submissions,
                   evaluate::Context& context, execute::TaskGroup& tasks) {
  if (context.pool.cores() == 1) return;
  for (const Submission& submission : submissions) {
    tasks.add(execute::Priority::kIdle, [&] {
      try {
        context.compiler.compile_for(judging, submission.source, *submission.language);
      } catch (const std::runtime_error&) {
        // Grading meets the same trouble, and reports it.
      }
    });
  }
}

}  // namespace judge::grade

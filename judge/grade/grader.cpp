#include "grade/grader.hpp"

#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "grade/schedule.hpp"
#include "model/score.hpp"

namespace judge {
namespace {

/// Each worker takes a test of the earliest compiled submission that has one left, and otherwise
/// compiles the next submission. So a slow compile holds up one worker and no other submission.
class Grader {
 public:
  Grader(const Problem& problem, const TestSet& tests, const std::vector<Submission>& submissions,
         const GradeOptions& options, Workshop& workshop)
      : problem_(problem),
        tests_(tests),
        submissions_(submissions),
        options_(options),
        workshop_(workshop),
        reports_(submissions.size()) {
    for (const auto& group : tests.groups) test_count_ += group.size();
  }

  std::vector<SubmissionReport> run() {
    parallel_for(workshop_.jobs, workshop_.jobs, [&](std::size_t) {
      try {
        work();
      } catch (...) {
        const std::scoped_lock lock(mutex_);
        is_abandoned_ = true;
        changed_.notify_all();
        throw;
      }
    });
    for (SubmissionReport& report : reports_)
      score(problem_, options_.extent != Extent::kNone, report, tests_.grader);
    return std::move(reports_);
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  struct Active {
    SubmissionReport& report;
    Program program;
    Schedule schedule;
    std::size_t running = 0;
    std::size_t started = 0;
    TestPosition first_failure{SIZE_MAX};
  };

  void work() {
    Lock lock(mutex_);
    while (!is_abandoned_) {
      if (run_one_test(lock)) continue;
      if (next_submission_ < submissions_.size()) {
        compile_next(lock);
      } else if (compiling_ > 0) {
        changed_.wait(lock);
      } else {
        return;
      }
    }
  }

  bool run_one_test(Lock& lock) {
    for (auto active = active_.begin(); active != active_.end();) {
      if (const auto position = active->schedule.next()) {
        run_test(lock, *active, *position);
        return true;
      }
      if (active->running > 0) {
        ++active;
      } else {
        tests_done_ += test_count_ - active->started;
        active = active_.erase(active);
      }
    }
    return false;
  }

  void run_test(Lock& lock, Active& active, TestPosition position) {
    TestReport& result = active.report.groups[position.group].tests[position.test];
    ++active.running;
    ++active.started;
    announce("judging", active.report.path + "  " + result.name);
    lock.unlock();
    TestOutcome outcome = judge_test(tests_.referee, options_, active.program,
                                     tests_.groups[position.group][position.test], workshop_);
    lock.lock();
    --active.running;
    ++tests_done_;
    outcome.report.name = std::move(result.name);
    result = std::move(outcome.report);
    const Duration limit = run_limits(options_.limits, active.program.language->allowance).cpu;
    const bool has_finished_late = options_.margins && result.cpu > limit &&
                                   result.cpu < limit * options_.margins->too_slow_margin;
    active.schedule.record(position, result, !has_finished_late);
    if (result.verdict != Verdict::kAC && position < active.first_failure) {
      active.first_failure = position;
      active.report.evidence = std::move(outcome.evidence);
    }
  }

  void compile_next(Lock& lock) {
    const Submission& submission = submissions_[next_submission_];
    SubmissionReport& report = reports_[next_submission_++];
    ++compiling_;
    announce("compiling", submission.source.path.native());
    lock.unlock();
    report = {.path = submission.source.path,
              .language = submission.language->id,
              .groups = blank_groups(problem_)};
    std::optional<Program> program = compile(submission, report);
    lock.lock();
    --compiling_;
    if (program) {
      active_.push_back({report, std::move(*program), Schedule(problem_, options_.extent)});
    } else {
      tests_done_ += test_count_;
    }
    changed_.notify_all();
  }

  std::optional<Program> compile(const Submission& submission, SubmissionReport& report) {
    try {
      Compilation compilation =
          workshop_.compiler.compile_for(problem_, submission.source, *submission.language);
      report.compile_log = std::move(compilation.log);
      if (!compilation.program) report.verdict = Verdict::kCE;
      return std::move(compilation.program);
    } catch (const std::runtime_error& error) {
      report.verdict = Verdict::kJE;
      report.message = error.what();
      return std::nullopt;
    }
  }

  void announce(std::string_view activity, std::string_view subject) {
    workshop_.progress({activity, tests_done_, test_count_ * submissions_.size(), subject});
  }

  const Problem& problem_;
  const TestSet& tests_;
  const std::vector<Submission>& submissions_;
  const GradeOptions& options_;
  Workshop& workshop_;
  std::size_t test_count_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<SubmissionReport> reports_;
  std::list<Active> active_;
  std::size_t next_submission_ = 0;
  std::size_t compiling_ = 0;
  std::size_t tests_done_ = 0;
  bool is_abandoned_ = false;
};

}  // namespace

Report grade(const Problem& problem, const TestSet& tests,
             const std::vector<Submission>& submissions, const GradeOptions& options,
             Workshop& workshop) {
  return {problem.name,
          options.limits,
          problem.pass_fail,
          problem.interactor.has_value(),
          problem.is_minimised,
          problem.timing.is_inferred,
          problem.warnings,
          workshop.describe_sandbox(),
          Grader(problem, tests, submissions, options, workshop).run()};
}

std::vector<Submission> submissions_of(const Runnable& runnable) {
  std::vector<Submission> submissions;
  std::ranges::transform(runnable, std::back_inserter(submissions), &Runnable::value_type::second);
  return submissions;
}

Runnable runnable_submissions(
    const Problem& problem, Workshop& workshop,
    const std::function<bool(const DeclaredSubmission&)>& wanted,
    const std::function<void(const DeclaredSubmission&, const std::string&)>& skip) {
  Runnable runnable;
  for (const DeclaredSubmission& declared : problem.submissions) {
    if (!wanted(declared)) continue;
    try {
      const Language& language = language_of(declared.source, workshop.languages);
      workshop.compiler.require_installed(language);
      runnable.push_back({&declared, {declared.source, &language}});
    } catch (const InputError&) {
      skip(declared, "its language is not known; add it to languages.yaml");
    } catch (const JudgeError& error) {
      skip(declared, error.what());
    }
  }
  return runnable;
}

}  // namespace judge

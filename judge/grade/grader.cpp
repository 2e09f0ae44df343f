#include "grade/grader.hpp"

#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>

#include "base/borrowed_threads.hpp"
#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "grade/excerpts.hpp"
#include "grade/schedule.hpp"
#include "grade/stored_results.hpp"
#include "model/score.hpp"

namespace judge {
namespace {

/// For all submissions together, beyond their first failures and the samples.
constexpr Bytes kEvidenceBytes = 8 * kMiB;
constexpr Bytes kEvidenceOverhead = 200;
constexpr std::chrono::milliseconds kIdleCheckInterval{50};

/// Each worker stays with a submission of its own while there are enough, so that no test is run
/// that the one before it makes needless, and a slow compile holds up nobody else. The last
/// submissions are shared. Spare workers take the place of those whose programs sleep.
class Grader {
 public:
  Grader(const Problem& problem, const TestSet& tests, const std::vector<Submission>& submissions,
         const GradeOptions& options, Context& context, Report& report)
      : problem_(problem),
        tests_(tests),
        submissions_(submissions),
        options_(options),
        context_(context),
        report_(report),
        excerpts_(context.store),
        keys_(tests.groups.size()) {
    report_.submissions.resize(submissions.size());
    if (options.cores != nullptr) borrowed_.emplace(*options.cores, [this] { return help(); });
    for (std::size_t group = 0; group < tests.groups.size(); ++group) {
      test_count_ += tests.groups[group].size();
      for (const TestData& data : tests.groups[group]) {
        if (options.series)
          keys_[group].push_back(
              key_of_test(problem, problem.judging.groups[group], data, options));
      }
    }
  }

  void run() {
    const unsigned jobs = context_.jobs;
    const bool has_spares = options_.fills_idle_cores && jobs > 1 && submissions_.size() > jobs;
    const unsigned workers = has_spares ? 2 * jobs : jobs;
    parallel_for(workers, workers, [&](std::size_t index) {
      try {
        work(index >= jobs);
      } catch (...) {
        const std::scoped_lock lock(mutex_);
        is_over_ = true;
        changed_.notify_all();
        throw;
      }
    });
    if (borrowed_) borrowed_->join();
    for (SubmissionReport& report : report_.submissions) {
      for (std::size_t i = 0; options_.keeps_samples && i < report.groups.size(); ++i) {
        if (problem_.judging.groups[i].sample)
          std::ranges::copy(report.groups[i].tests, std::back_inserter(report.samples));
      }
      score(problem_.judging, options_.extent != Extent::kNone, report, tests_.grader);
      if (report.verdict == Verdict::kAC) report.notes.clear();
    }
  }

 private:
  using Lock = std::unique_lock<std::mutex>;
  using Clock = std::chrono::steady_clock;

  struct Active {
    SubmissionReport& report;
    Program program;
    Schedule schedule;
    std::optional<ResultLog> log;
    std::size_t running = 0;
    std::size_t started = 0;
    bool has_idled = false;
    TestPosition first_failure{SIZE_MAX};
    TestPosition first_partial{SIZE_MAX};  // that passes
    std::size_t last_failed_group = SIZE_MAX;
    Bytes evidence_bytes = 0;
  };

  void work(bool is_spare) {
    Lock lock(mutex_);
    while (!is_over_) {
      throw_if_interrupted();
      if (is_spare && sleeping_runs() <= busy_spares_) {
        changed_.wait_for(lock, kIdleCheckInterval);
        continue;
      }
      if (borrowed_) borrowed_->start(tests_to_share());
      busy_spares_ += is_spare ? 1 : 0;
      const bool has_worked =
          run_one_test(lock, false) || compile_next(lock) || run_one_test(lock, true);
      busy_spares_ -= is_spare ? 1 : 0;
      if (has_worked) continue;
      if (compiling_ > 0) {
        changed_.wait(lock);
      } else {
        is_over_ = true;
        changed_.notify_all();
      }
    }
  }

  bool help() {
    throw_if_interrupted();
    Lock lock(mutex_);
    return !is_over_ && run_one_test(lock, true);
  }

  /// At most; the worker that asks takes one itself.
  [[nodiscard]] std::size_t tests_to_share() const {
    std::size_t left = 0;
    for (const Active& active : active_) left += test_count_ - active.started;
    return left > 0 ? left - 1 : 0;
  }

  [[nodiscard]] std::size_t sleeping_runs() const {
    const Clock::time_point now = Clock::now();
    return std::ranges::count_if(asleep_from_, [&](Clock::time_point time) { return time < now; });
  }

  bool run_one_test(Lock& lock, bool may_share) {
    for (auto active = active_.begin(); active != active_.end();) {
      const bool is_open = may_share || active->running == 0;
      if (const auto position = is_open ? active->schedule.next() : std::nullopt) {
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
    const Duration limit = active.report.time_limit;
    ++active.running;
    ++active.started;
    announce("judging", active.report.path + "  " + result.name);
    // A run that kept a core busy would have been stopped by then.
    const Duration grace = kIdleCheckInterval + (active.has_idled ? Duration() : limit * 9 / 8);
    const auto asleep_from = asleep_from_.insert(asleep_from_.end(), Clock::now() + grace);
    lock.unlock();
    bool was_stored = false;
    TestOutcome outcome = obtain(active, position, was_stored);
    lock.lock();
    asleep_from_.erase(asleep_from);
    ++(was_stored ? report_.reused : report_.runs);
    ++tests_done_;
    outcome.report.name = std::move(result.name);
    result = std::move(outcome.report);
    const Group& group = problem_.judging.groups[position.group];
    review_partial_credit(problem_.judging, group, group.tests[position.test], result);
    if (options_.on_test) options_.on_test(position, result);
    active.has_idled = result.verdict == Verdict::kTLE && result.cpu < limit / 4;
    const bool has_finished_late = options_.margins && result.cpu > limit &&
                                   result.cpu < limit * options_.margins->too_slow_margin;
    active.schedule.record(position, result, !has_finished_late);
    if (wants_evidence(active, position, result)) keep_evidence(lock, active, position, outcome);
    --active.running;
  }

  TestOutcome obtain(const Active& active, TestPosition position, bool& was_stored) {
    const Digest* key = active.log ? &keys_[position.group][position.test] : nullptr;
    std::optional<TestOutcome> outcome = key != nullptr ? active.log->recall(*key) : std::nullopt;
    was_stored = outcome.has_value();
    if (was_stored) return std::move(*outcome);
    outcome = judge_test(tests_.referee, options_, active.program,
                         tests_.groups[position.group][position.test], context_,
                         problem_.judging.groups[position.group].sample);
    if (key != nullptr) active.log->remember(*key, *outcome);
    return std::move(*outcome);
  }

  /// When room runs short, the first failure of each group goes before the later ones.
  bool wants_evidence(Active& active, TestPosition position, const TestReport& result) const {
    if (result.verdict == Verdict::kJE) return false;
    const bool is_kept_sample =
        options_.keeps_samples && problem_.judging.groups[position.group].sample;
    if (!result.has_failed()) return is_kept_sample;
    TestPosition& first =
        passes(problem_.judging, result) ? active.first_partial : active.first_failure;
    const bool is_first = position < first;
    if (is_first) first = position;
    const bool opens_group =
        std::exchange(active.last_failed_group, position.group) != position.group;
    const Bytes room = kEvidenceBytes / submissions_.size() / (opens_group ? 1 : 2);
    return is_first || is_kept_sample || (options_.keeps_evidence && active.evidence_bytes < room);
  }

  void keep_evidence(Lock& lock, Active& active, TestPosition position, TestOutcome& outcome) {
    const TestData& data = tests_.groups[position.group][position.test];
    const bool is_sample = problem_.judging.groups[position.group].sample;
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

  bool compile_next(Lock& lock) {
    if (next_submission_ == submissions_.size()) return false;
    const Submission& submission = submissions_[next_submission_];
    SubmissionReport& report = report_.submissions[next_submission_++];
    ++compiling_;
    announce("compiling", submission.shown_path());
    lock.unlock();
    const RunLimits limits = run_limits(options_.limits, submission.language->allowance);
    report = {.path = submission.shown_path(),
              .language = submission.language->id,
              .groups = blank_groups(problem_.judging),
              .time_limit = limits.cpu,
              .memory_limit = limits.memory};
    std::optional<Active> active = start(submission, report);
    lock.lock();
    --compiling_;
    if (active) {
      active_.push_back(std::move(*active));
    } else {
      tests_done_ += test_count_;
    }
    changed_.notify_all();
    return true;
  }

  std::optional<Active> start(const Submission& submission, SubmissionReport& report) {
    try {
      Compilation compilation =
          context_.compiler.compile_for(problem_, submission.source, *submission.language);
      report.compile_log = std::move(compilation.log);
      report.notes = std::move(compilation.notes);
      if (!compilation.program) {
        report.verdict = Verdict::kCE;
        return std::nullopt;
      }
      Active active{report, std::move(*compilation.program),
                    Schedule(problem_.judging, options_.extent, options_.keeps_samples)};
      if (options_.series)
        active.log.emplace(context_.store, problem_, tests_.referee, active.program, options_);
      return active;
    } catch (const std::runtime_error& error) {
      report.verdict = Verdict::kJE;
      report.message = error.what();
      return std::nullopt;
    }
  }

  void announce(std::string_view activity, std::string_view subject) {
    context_.progress({activity, tests_done_, test_count_ * submissions_.size(), subject});
  }

  const Problem& problem_;
  const TestSet& tests_;
  const std::vector<Submission>& submissions_;
  const GradeOptions& options_;
  Context& context_;
  Report& report_;
  SharedExcerpts excerpts_;
  std::vector<std::vector<Digest>> keys_;
  std::size_t test_count_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Active> active_;
  std::list<Clock::time_point> asleep_from_;  // for each run, if it lasts that long
  std::size_t next_submission_ = 0;
  std::size_t compiling_ = 0;
  std::size_t busy_spares_ = 0;
  std::size_t tests_done_ = 0;
  bool is_over_ = false;                     // nothing is left to hand out, or a worker has thrown
  std::optional<BorrowedThreads> borrowed_;  // last, since they use all the rest
};

}  // namespace

Report grade(const Problem& problem, const TestSet& tests,
             const std::vector<Submission>& submissions, const GradeOptions& options,
             Context& context) {
  Report report{problem.name,
                options.limits,
                problem.judging.pass_fail,
                problem.judging.interactor() != nullptr,
                problem.judging.is_minimised,
                problem.authoring.timing.is_inferred,
                problem.warnings,
                context.describe_sandbox()};
  Grader(problem, tests, submissions, options, context, report).run();
  return report;
}

}  // namespace judge

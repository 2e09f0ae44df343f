#include "server/queue/job_runner.hpp"

#include <map>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/interrupt.hpp"
#include "base/once_map.hpp"
#include "base/text.hpp"
#include "evaluate/evaluator.hpp"
#include "grade/grader.hpp"
#include "language/outputs.hpp"
#include "server/judge0/execute.hpp"
#include "server/judge0/stored.hpp"
#include "server/queue/result_document.hpp"
#include "server/queue/trial.hpp"

namespace judge::server {

/// A revision that is ready to judge with, for as long as the context lives.
struct ReadyProblem {
  ReadyProblem(const std::string& revision, const BlobReader& files, evaluate::Context& context)
      : prepared(fetch_problem(revision, files, context.store)),
        evaluator(prepared.judging, context) {}

  evaluate::PreparedProblem prepared;
  evaluate::Evaluator evaluator;
};

namespace {

using SessionClock = std::chrono::steady_clock;

constexpr std::size_t kJobsPerSession = 500;
constexpr std::chrono::minutes kLongestSession{10};
/// Neither jobs nor judge errors end a session sooner, so a stream of them costs little.
constexpr std::chrono::seconds kShortestSession{30};

constexpr Bytes kLeastRoom = 32 * kMiB;

bool has_room(const fs::path& folder) {
  std::error_code unknown;
  return fs::space(folder, unknown).available >= kLeastRoom || unknown;
}

/// Tells of a submission's tests as if one core had run them: in their order, and none that the
/// result will show as skipped.
class OrderedTests {
 public:
  OrderedTests(const Judging& judging, const TestListener& listener)
      : judging_(judging),
        listener_(listener),
        schedule_(judging, grade::ExtraTests::kNone),
        due_(schedule_.next()) {}

  void add(grade::TestPosition position, const TestReport& test) {
    early_.emplace(position, test);
    for (; due_ && early_.contains(*due_); due_ = schedule_.next()) {
      const TestReport due = std::move(early_.extract(*due_).mapped());
      listener_(test_document(judging_.groups[due_->group], due));
      schedule_.record(*due_, due);
    }
  }

 private:
  const Judging& judging_;
  const TestListener& listener_;
  grade::Schedule schedule_;
  std::optional<grade::TestPosition> due_;
  std::map<grade::TestPosition, TestReport> early_;
};

grade::Submission submission_in(const GradePayload& payload, evaluate::Context& context) {
  // Its folder does not exist, so it can include nothing, and the disk has nothing to sync for it.
  const fs::path path =
      context.store.scratch() / "submission" / fs::path(payload.file_name).filename();
  const auto in_memory = std::make_shared<const Surroundings>(
      Surroundings{.made_files = {{path, payload.judged_source()}}});
  // A worker's own --encoding plays no part, and its ICU may know fewer names than the server's.
  const std::string& encoding = payload.judged_encoding();
  return {{.path = path,
           .author = Author::kContestant,
           .surroundings = in_memory,
           .encoding = encoding.empty() ? "" : parse_encoding(encoding)},
          payload.holds_outputs() ? &language::outputs_language()
                                  : &context.languages.by_id(payload.language),
          payload.file_name};
}

JobResult grade_payload(const GradePayload& payload, const ReadyProblem& ready,
                        evaluate::Context& context, bool borrows_cores,
                        const TestListener& on_test) {
  const grade::Submission submission = submission_in(payload, context);
  OrderedTests ordered(ready.prepared.judging, on_test);
  const grade::GradeOptions options{.test = {ready.prepared.judging.limits},
                                    .keeps_samples = payload.keeps_samples,
                                    .shares_tests = borrows_cores,
                                    .on_test = std::bind_front(&OrderedTests::add, &ordered)};
  Report report = grade::grade(ready.prepared, ready.evaluator, {submission}, options, context);
  SubmissionReport& graded = report.submissions[0];
  graded.compile_log =
      replace_all(graded.compile_log, submission.source.path.native(), payload.file_name);
  for (std::string& note : graded.notes) {
    if (note.find("--encoding") != std::string::npos)
      note += R"( (on the page, choose it beside the file; in the API, send "encoding"))";
  }
  return {.verdict = graded.verdict,
          .score = graded.score,
          .max_score = graded.max_score,
          .document = result_document(ready.prepared.judging, report)};
}

}  // namespace

struct JobRunner::Session {
  Session(const language::Languages& languages, const evaluate::ContextOptions& options)
      : context(languages, options) {
    context.compiler.forget_failures();
  }

  [[nodiscard]] SessionClock::duration age() const { return SessionClock::now() - start; }

  /// Also when someone has removed the cache.
  [[nodiscard]] bool is_due() const {
    std::error_code ignored;
    return (jobs >= kJobsPerSession && age() > kShortestSession) || age() > kLongestSession ||
           !fs::exists(context.store.scratch(), ignored);
  }

  evaluate::Context context;
  OnceMap<std::unique_ptr<const ReadyProblem>> problems;  // by revision
  SessionClock::time_point start = SessionClock::now();
  std::size_t jobs = 0;
};

JobRunner::JobRunner(const language::Languages& languages, evaluate::ContextOptions options,
                     BlobReader files, const Log& log)
    : languages_(languages),
      options_(std::move(options)),
      pool_(options_.jobs),
      files_(std::move(files)),
      no_room_(log, "the cache has room again") {
  options_.pool = &pool_;
  options_.writeback = Store::Writeback::kAtOnce;
  session_ = std::make_shared<Session>(languages_, options_);
}

JobResult JobRunner::run(const Job& job, bool borrows_cores, const TestListener& on_test) {
  const auto start = SessionClock::now();
  std::shared_ptr<Session> session;
  const auto attempt = [&](const TestListener& listener) {
    try {
      session = join_session(session);
      return run_in(*session, job, borrows_cores, listener);
    } catch (const JobAbandoned&) {
      throw;
    } catch (const std::exception& error) {
      throw_if_interrupted();
      return failure_of(job, error.what());
    }
  };
  JobResult result = attempt(on_test);
  if (result.verdict == Verdict::kJE && !has_room(options_.cache_folder)) throw JobAbandoned();
  // What the session remembers may no longer hold: the cache was removed, or a compiler replaced.
  if (result.verdict == Verdict::kJE && session &&
      (start - session->start > kShortestSession ||
       !fs::exists(session->context.store.scratch()))) {
    result = attempt([](const std::string&) {});
  }
  result.seconds = std::chrono::duration<double>(SessionClock::now() - start).count();
  return result;
}

bool JobRunner::make_room() {
  if (!has_room(options_.cache_folder)) {
    const std::scoped_lock lock(mutex_);
    session_.reset();
    try {
      Store(options_.cache_folder, 0).trim(0);
    } catch (const std::runtime_error&) {
      // Even that takes a little room.
    }
  }
  if (has_room(options_.cache_folder)) {
    no_room_.end();
  } else {
    no_room_.begin(fmt::format("no job is taken while the disk of {} has under {} free",
                               options_.cache_folder.string(), format_size(kLeastRoom)));
  }
  return !lacks_room();
}

void JobRunner::end_idle_session() {
  std::shared_ptr<Session> ended;  // trims the cache as it goes, which must not hold up the others
  const std::scoped_lock lock(mutex_);
  if (session_ && session_->is_due()) ended = std::move(session_);
}

std::shared_ptr<JobRunner::Session> JobRunner::join_session(const std::shared_ptr<Session>& stale) {
  std::shared_ptr<Session> ended;
  const std::scoped_lock lock(mutex_);
  if (!session_ || session_ == stale || session_->is_due())
    ended = std::exchange(session_, std::make_shared<Session>(languages_, options_));
  ++session_->jobs;
  return session_;
}

JobResult JobRunner::run_in(Session& session, const Job& job, bool borrows_cores,
                            const TestListener& on_test) {
  if (job.kind == JobKind::kJudge0) {
    const judge0::Payload payload = judge0::payload_from(job.payload);
    judge0::Execution execution;
    pool_.for_each(1, [&](std::size_t) { execution = judge0::execute(payload, session.context); });
    return {.verdict = execution.verdict, .document = stored_form(execution.result)};
  }
  const auto& ready = session.problems.get(job.revision, [&] {
    return std::make_unique<const ReadyProblem>(job.revision, files_, session.context);
  });
  const GradePayload payload = grade_payload_from(job.payload);
  if (job.kind == JobKind::kGrade)
    return grade_payload(payload, *ready, session.context, borrows_cores, on_test);
  JobResult result;
  pool_.for_each(1, [&](std::size_t) {
    result = run_trial(submission_in(payload, session.context), payload.input, ready->prepared,
                       ready->evaluator, session.context);
  });
  return result;
}

}  // namespace judge::server

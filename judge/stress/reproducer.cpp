#include "stress/reproducer.hpp"

#include "stress/guided_search.hpp"

namespace judge::stress {
namespace {

constexpr std::size_t kCasesTogether = 96;
constexpr Bytes kLargestTraced = 16 * kKiB;

}  // namespace

Reproducer::Reproducer(const Problem& problem, evaluate::Context& context, const CaseRunner& runner,
                       const Tracer& reference, const language::Program& program,
                       const Failure& failure, const Search& search)
    : runner_(runner), reference_(reference), program_(program), like_(failure) {
  const bool is_slow = !program.is_function && !(is_native(program.start) && reference.is_quick());
  const bool is_plain = (failure.verdict == Verdict::kWA || failure.verdict == Verdict::kRE) &&
                        !failure.blames_reference();
  if (!search.is_guided || search.submission == nullptr || !is_slow || !is_plain ||
      failure.test.input.size() > kLargestTraced)
    return;
  tracer_.emplace(problem, context, runner, search.submission->source, program);
  // Undefined behaviour may not show in a traced build.
  if (!tracer_->is_available() || !reference.is_available() ||
      !try_traced({failure.test}, search).failure)
    tracer_.reset();
}

std::size_t Reproducer::batch_size() const {
  return tracer_ || program_.is_function ? kCasesTogether : 1;
}

BatchResult Reproducer::try_cases(std::vector<Case> cases, const Search& search) const {
  if (tracer_) return try_traced(std::move(cases), search);
  runner_.prepare(cases, search);
  return runner_.try_cases(program_, cases, search, &like_);
}

BatchResult Reproducer::try_traced(std::vector<Case> cases, const Search& search) const {
  std::erase_if(cases, [&](const Case& test) { return !runner_.is_described(test); });
  const auto traces = trace_all(std::array{&reference_, &tracer_.value()}, cases, true, search);
  for (std::size_t i = 0; i < cases.size() && !search.is_late(); ++i) {
    const Trace& right = traces[0][i];
    const Trace& own = traces[1][i];
    cases[i].answer = right.output;
    const bool is_alike =
        like_.verdict == Verdict::kRE
            ? own.end == Trace::End::kFailed
            : own.end == Trace::End::kClean && !runner_.is_right(cases[i], own.output);
    if (right.end != Trace::End::kClean || !is_alike) continue;
    std::vector<Case> valid{cases[i]};
    runner_.drop_rejected(valid, search);
    if (!valid.empty()) return {i + 1, Failure{cases[i], like_.verdict, own.output}};
  }
  return {cases.size()};
}

}  // namespace judge::stress

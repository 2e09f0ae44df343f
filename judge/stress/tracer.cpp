#include "stress/tracer.hpp"

#include <bit>
#include <cmath>
#include <cstring>

#include "base/embedded_files.hpp"
#include "language/sources.hpp"

namespace judge::stress {
namespace {

constexpr auto kTraceObject = "judge_trace.o";
constexpr auto kTraceScript = ".judge_trace.py";
constexpr Duration kTimeForBatch = std::chrono::milliseconds(700);
constexpr Bytes kMostTraced = 64 * kMiB;

void append_word(std::string& bytes, std::int64_t word) {
  bytes.append(std::bit_cast<std::array<char, sizeof word>>(word).data(), sizeof word);
}

/// The program could have written anything, so nothing in a record is trusted.
class TraceReader {
 public:
  explicit TraceReader(std::string_view bytes) : rest_(bytes) {}

  std::optional<Trace> next() {
    if (rest_.size() < 6 * sizeof(std::uint64_t)) return std::nullopt;
    Trace trace{.end = static_cast<Trace::End>(word() % 3)};
    trace.cpu = std::chrono::microseconds(word() & 0xffff'ffff);
    trace.memory = word() * kKiB;
    const std::uint64_t edges = word();
    const std::uint64_t sites = word();
    const std::uint64_t output = word();
    if (std::max({edges, sites, output}) > rest_.size() ||
        16 * edges + 56 * sites + output > rest_.size())
      return std::nullopt;
    trace.edges.resize(edges);
    for (Trace::Edge& edge : trace.edges) edge = {word(), word() & 0xff'ffff'ffff};
    trace.comparisons.resize(sites);
    for (Comparison& comparison : trace.comparisons) {
      comparison = {word() & 0xffff'ffff, static_cast<unsigned>(word() % 16)};
      for (Operand* operand : {&comparison.closest.left, &comparison.closest.right,
                               &comparison.last.left, &comparison.last.right, &comparison.equal})
        *operand = (comparison.flags & Comparison::kReal) != 0
                       ? real()
                       : static_cast<Operand>(static_cast<std::int64_t>(word()));
    }
    trace.output = rest_.substr(0, output);
    rest_.remove_prefix(output);
    return trace;
  }

 private:
  std::uint64_t word() {
    std::uint64_t word = 0;
    std::memcpy(&word, rest_.data(), sizeof word);
    rest_.remove_prefix(sizeof word);
    return word;
  }

  Operand real() {
    const auto number = std::bit_cast<double>(word());
    return std::isnan(number) ? 0 : std::clamp(number, -1e300, 1e300);
  }

  std::string_view rest_;
};

}  // namespace

std::optional<language::Program> Tracer::build_with_gcc() const {
  language_ = *program_.language;
  if (language_.compile.empty()) return std::nullopt;
  // The hooks are compiled apart, so that they are not traced themselves.
  language::Language plain = language_;
  plain.compile = {plain.compile[0], "-std=c++17", "-O2", "-fno-exceptions", "-fPIE", "-c", "-o",
                   "{bin}/main",     "-x",         "c++", "{sources}"};
  plain.retry_compile.clear();
  plain.edits.clear();
  const std::string source(embedded_file("runtime/tracers/trace.cpp").value());
  const auto hooks =
      context_.compiler.compile_sources(language::sources_from_text(source, plain), plain).program;
  if (!hooks) return std::nullopt;
  language_.added_files = {{kTraceObject, read_whole(open_file(hooks->folder() + "/bin/main"))}};
  // Without the first, min and max would be no comparisons.
  language_.added_options = {"-fno-ssa-phiopt", "-fsanitize-coverage=trace-pc,trace-cmp", "-x",
                             "none", kTraceObject};
  language_.sample.clear();  // a failure here is no fault of the toolchain
  try {
    return context_.compiler.compile_for(problem_.judging, source_, language_).program;
  } catch (const JudgeError&) {
    return std::nullopt;
  }
}

const std::optional<language::Program>& Tracer::traced() const {
  std::call_once(is_built_, [&] {
    const BatchKind& files = problem_.judging.named_files();
    if (!problem_.judging.has_plain_answers() || !files.input_file.empty() ||
        !files.output_file.empty())
      return;
    if (program_.language->tracing == language::Tracing::kGcc) traced_ = build_with_gcc();
    if (program_.language->tracing != language::Tracing::kPython) return;
    execute::Action start = program_.start;
    const auto entry = std::ranges::find_if(start.command, [](const std::string& word) {
      return word.starts_with(sandbox::kProgramFolder);
    });
    if (entry == start.command.end()) return;
    start.command.insert(entry, std::string(sandbox::kWorkFolder) + '/' + kTraceScript);
    start.files[kTraceScript] =
        execute::Data(std::string(embedded_file("runtime/tracers/trace.py").value()));
    traced_.emplace(program_).start = std::move(start);
  });
  return traced_;
}

std::vector<Trace> Tracer::trace(std::span<const Case> cases, Duration time_for_each,
                                 bool wants_comparisons) const {
  const std::optional<language::Program>& program = traced();
  if (cases.empty() || !program) return {};
  std::string batch;
  for (const Duration time : {time_for_each, kTimeForBatch})
    append_word(batch, time / std::chrono::microseconds(1));
  for (const bool flag : {program->is_function, wants_comparisons})
    append_word(batch, flag ? 1 : 0);
  for (const Case& test : cases) {
    append_word(batch, std::ssize(test.input));
    batch += test.input;
  }
  Limits limits = problem_.judging.limits;
  limits.time = 2 * (time_for_each + kTimeForBatch);
  limits.wall.reset();
  limits.output = limits.files = kMostTraced;
  ++limits.threads;
  execute::Action action =
      find_setting(runner_.settings(), cases[0].model).data->added_to(program->action(limits));
  action.input = execute::Data(std::move(batch));
  action.may_fork = true;
  action.streams = sandbox::Streams::kResult;
  // Python forks only to measure, and a function's driver reads its source again for each case.
  const bool is_dear = !is_quick() && (!wants_comparisons || program->is_function);
  const execute::Outcome outcome = runner_.executor().run_batch(
      action, cases.size(), std::chrono::microseconds(is_dear ? 4000 : 500));
  const std::string bytes = outcome.output.read();
  std::vector<Trace> traces;
  for (TraceReader reader(bytes); traces.size() < cases.size();) {
    std::optional<Trace> trace = reader.next();
    if (!trace) break;
    traces.push_back(std::move(*trace));
  }
  // The case that ended the batch, such as by running out of memory.
  if (traces.size() < cases.size() && !ended_well(outcome.run))
    traces.push_back({.end = Trace::End::kFailed});
  return traces;
}

}  // namespace judge::stress

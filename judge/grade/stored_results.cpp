// A record is a Frame, a Figures and the texts whose lengths that gives. The cache never leaves
// its machine, so they are written as they lie in memory.

#include "grade/stored_results.hpp"

#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include <fmt/format.h>

#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "model/classify.hpp"

namespace judge {
namespace {

/// Raise this when a release judges some run differently, or changes the records.
constexpr int kLogVersion = 3;

struct Frame {
  std::uint64_t size;
  std::uint64_t checksum;
};

struct Figures {
  Digest test;
  std::uint64_t verdict, has_score, is_cut;
  double credit, score;
  std::int64_t cpu, wall;
  std::uint64_t memory, output_hash, first_line, whole_size, answer_offset, answer_line,
      is_mid_line;
  std::array<std::uint64_t, 4> lengths;
};

template <typename Outcome>
auto texts_of(Outcome& outcome) {
  return std::array{&outcome.report.message, &outcome.report.transcript, &outcome.output.text,
                    &outcome.error_tail};
}

template <typename Plain>
std::string bytes_of(const Plain& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

Figures figures_in(const std::string& record) {
  Figures figures{};
  std::memcpy(&figures, record.data(), sizeof figures);
  return figures;
}

/// Programs that share a machine slow each other down even on cores of their own, and the kernel
/// kills one when memory runs short.
bool may_be_from_load(const TestReport& result) {
  return result.verdict == Verdict::kTLE ||
         (result.verdict == Verdict::kRE &&
          result.message.starts_with(describe(Exit{.signal = SIGKILL})));
}

std::string key_of_log(const Problem& problem, const Referee& referee, const Program& program,
                       const GradeOptions& options) {
  const RunRequest request = program.request(options.limits);
  const RunLimits& limits = request.limits;
  Hasher hasher;
  hasher.add_field(fmt::format("results {} {} {} {} {} {} {} {} {} {} {}", kLogVersion,
                               limits.cpu.count(), limits.wall.count(), limits.memory, limits.stack,
                               limits.output, limits.files, limits.threads, request.may_fork,
                               options.margins ? options.margins->too_slow_margin : 0,
                               problem.judging.pass_fail));
  hasher.add_field(options.series.value()).add_field(join(request.environment, "\n"));
  // Messages name the file, and copies under other names share a program.
  hasher.add_field(referee.identity()).add_field(program.identity).add_field(program.shown_name);
  return hasher.finish_hex();
}

}  // namespace

Digest key_of_test(const Problem& problem, const Group& group, TestData data,
                   const GradeOptions& options) {
  // Adding a test changes what the others are worth, which matters only to an arbiter's ruling.
  if (!problem.judging.output_validator()) data.points = 0;
  const bool has_transcript =
      problem.judging.interactor() && options.wants_transcript(group.sample);
  return Hasher()
      .add_field(fmt::format("{} {} {}", data.identity(), group.sample, has_transcript))
      .finish();
}

ResultLog::ResultLog(Store& store, const Problem& problem, const Referee& referee,
                     const Program& program, const GradeOptions& options)
    : file_(store.open_log(key_of_log(problem, referee, program, options), options.is_afresh)),
      size_(options.is_afresh ? 0 : size_of(file_)) {
  std::uint64_t offset = 0;
  while (const auto record = record_at(offset)) {
    offsets_[figures_in(*record).test] = offset;
    offset += sizeof(Frame) + record->size();
  }
  // Half a record would hide all those that come after it.
  if (offset < size_ && ftruncate(file_.get(), static_cast<off_t>(offset)) == 0) size_ = offset;
}

std::optional<std::string> ResultLog::record_at(std::uint64_t offset) const {
  Frame frame{};
  if (offset >= size_ ||
      read_at(file_, offset, reinterpret_cast<char*>(&frame), sizeof frame) != sizeof frame ||
      frame.size < sizeof(Figures) || frame.size > size_ ||
      offset + sizeof frame + frame.size > size_)
    return std::nullopt;
  std::string record(frame.size, '\0');
  read_at(file_, offset + sizeof frame, record.data(), record.size());
  if (std::hash<std::string>()(record) != frame.checksum) return std::nullopt;
  return record;
}

std::optional<TestOutcome> ResultLog::recall(const Digest& test) const {
  const auto found = offsets_.find(test);
  const auto record = found == offsets_.end() ? std::nullopt : record_at(found->second);
  if (!record) return std::nullopt;
  const Figures figures = figures_in(*record);
  if (figures.test != test) return std::nullopt;
  TestOutcome outcome{
      .report = {.verdict = static_cast<Verdict>(figures.verdict),
                 .credit = figures.credit,
                 .cpu = Duration(figures.cpu),
                 .wall = Duration(figures.wall),
                 .memory = figures.memory,
                 .output_hash = figures.output_hash},
      .output = {"", figures.first_line, figures.whole_size, figures.is_cut != 0},
      .answer_start = {figures.answer_offset, figures.answer_line, figures.is_mid_line != 0}};
  if (figures.has_score != 0) outcome.report.score = figures.score;
  std::size_t start = sizeof figures;
  for (std::size_t i = 0; i < figures.lengths.size(); start += figures.lengths[i++])
    *texts_of(outcome)[i] = record->substr(start, figures.lengths[i]);
  return outcome;
}

void ResultLog::remember(const Digest& test, const TestOutcome& outcome) const {
  const TestReport& result = outcome.report;
  // The signal that interrupts us may have ended the run too.
  if (result.verdict == Verdict::kJE || may_be_from_load(result) || interrupting_signal() != 0)
    return;
  Figures figures{.test = test,
                  .verdict = static_cast<std::uint64_t>(result.verdict),
                  .has_score = result.score.has_value(),
                  .is_cut = outcome.output.is_cut,
                  .credit = result.credit,
                  .score = result.score.value_or(0),
                  .cpu = result.cpu.count(),
                  .wall = result.wall.count(),
                  .memory = result.memory,
                  .output_hash = result.output_hash,
                  .first_line = outcome.output.first_line,
                  .whole_size = outcome.output.whole_size,
                  .answer_offset = outcome.answer_start.offset,
                  .answer_line = outcome.answer_start.line,
                  .is_mid_line = outcome.answer_start.is_mid_line};
  std::string texts;
  for (std::size_t i = 0; i < figures.lengths.size(); ++i) {
    figures.lengths[i] = texts_of(outcome)[i]->size();
    texts += *texts_of(outcome)[i];
  }
  const std::string record = bytes_of(figures) + texts;
  try_write(file_.get(), bytes_of(Frame{record.size(), std::hash<std::string>()(record)}) + record);
}

std::string memoise(Store& store, const std::string& key,
                    const std::function<std::string()>& produce) {
  const std::string hash = sha256_hex(key);
  if (const auto known = store.recall(hash)) return read_whole(open_file(store.path_of(*known)));
  std::string text = produce();
  store.remember(hash, store.put_text(text));
  return text;
}

}  // namespace judge

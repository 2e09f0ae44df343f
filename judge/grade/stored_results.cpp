#include "grade/stored_results.hpp"

#include <unistd.h>

#include <csignal>

#include "base/interrupt.hpp"
#include "base/serialise.hpp"
#include "model/classify.hpp"

namespace judge::grade {
namespace {

/// Raise this when a release judges some run differently, or changes TestOutcome.
constexpr int kLogVersion = 4;

/// Comes before each record.
struct Frame {
  std::uint64_t size;
  std::uint64_t checksum;
};

struct LogRecord {
  std::string test_key;
  TestOutcome outcome;
};

/// Programs that share a machine slow each other down even on cores of their own, and the kernel
/// kills one when memory runs short.
bool may_be_from_load(const TestReport& result) {
  return result.verdict == Verdict::kTLE ||
         (result.verdict == Verdict::kRE &&
          result.message.starts_with(describe(Exit{.signal = SIGKILL})));
}

}  // namespace

ResultLog::ResultLog(Store& store, const std::string& key, bool is_afresh)
    : file_(store.open_log(digest_of(kLogVersion, key), is_afresh)),
      size_(is_afresh ? 0 : size_of(file_)) {
  std::uint64_t offset = 0;
  while (const auto bytes = record_at(offset)) {
    if (const auto record = deserialise<LogRecord>(*bytes)) offsets_[record->test_key] = offset;
    offset += sizeof(Frame) + bytes->size();
  }
  // Half a record would hide all those that come after it.
  if (offset < size_ && ftruncate(file_.get(), static_cast<off_t>(offset)) == 0) size_ = offset;
}

std::optional<std::string> ResultLog::record_at(std::uint64_t offset) const {
  Frame frame{};
  if (offset >= size_ ||
      read_at(file_, offset, reinterpret_cast<char*>(&frame), sizeof frame) != sizeof frame ||
      frame.size > size_ || offset + sizeof frame + frame.size > size_)
    return std::nullopt;
  std::string record = read_start(file_, frame.size, offset + sizeof frame);
  if (std::hash<std::string>()(record) != frame.checksum) return std::nullopt;
  return record;
}

std::optional<TestOutcome> ResultLog::recall(const std::string& test_key) const {
  const auto found = offsets_.find(test_key);
  if (found == offsets_.end()) return std::nullopt;
  auto record = deserialise<LogRecord>(record_at(found->second).value_or(""));
  if (!record || record->test_key != test_key) return std::nullopt;
  return std::move(record->outcome);
}

void ResultLog::remember(const std::string& test_key, const TestOutcome& outcome) const {
  const TestReport& result = outcome.report;
  // The signal that interrupts us may have ended the run too.
  if (result.verdict == Verdict::kJE || may_be_from_load(result) || interrupting_signal() != 0)
    return;
  const std::string bytes = serialise(test_key, outcome);
  try_write(file_.get(), serialise(Frame{bytes.size(), std::hash<std::string>()(bytes)}) + bytes);
}

}  // namespace judge::grade

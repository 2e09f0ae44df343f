#include "grade/excerpts.hpp"

#include <algorithm>
#include <array>

#include "base/cut_text.hpp"
#include "base/text.hpp"
#include "check/compare.hpp"

namespace judge::grade {
namespace {

constexpr std::size_t kExcerptBytes = 4 * kKiB;
constexpr Bytes kSampleBytes = 64 * kKiB;
constexpr std::size_t kLinesBefore = 2;
constexpr std::size_t kTokensBefore = 3;
constexpr std::size_t kBytesBefore = 40;
/// Of a longer text, only its start and its length are hashed.
constexpr std::size_t kHashedBytes = 256 * kKiB;

std::size_t first_line_for(std::size_t focus) {
  return focus > 2 * kLinesBefore + 1 ? focus - kLinesBefore : 1;
}

Excerpt excerpt_from(const Fd& file, const ExcerptStart& start, Bytes most) {
  const Bytes size = size_of(file);
  // Only the bytes after the cut tell whether it splits a character.
  const std::string text = read_start(file, std::min(most + 3, size), start.offset);
  const std::string_view kept = start_of_text(text, most);
  return {(start.is_mid_line ? "…" : "") + std::string(kept), start.line, size,
          start.offset + kept.size() < size};
}

/// The start of that line, or that offset, whichever comes first.
ExcerptStart advance_to(const Fd& file, std::size_t line, std::uint64_t offset) {
  ExcerptStart start;
  std::array<char, kExcerptBytes> buffer;
  for (std::size_t count = 1; count > 0 && start.line < line && start.offset < offset;) {
    count = read_at(file, start.offset, buffer.data(), buffer.size());
    for (std::size_t i = 0; i < count && start.line < line && start.offset < offset; ++i) {
      start = {start.offset + 1, start.line + (buffer[i] == '\n' ? 1 : 0), buffer[i] != '\n'};
    }
  }
  return start;
}

ExcerptStart lines_before(const Fd& file, std::size_t line) {
  return advance_to(file, first_line_for(line), UINT64_MAX);
}

/// Tokens are counted, so that the two sides start at the same one however they spell it.
ExcerptStart tokens_before(const Fd& file, std::uint64_t offset) {
  const std::uint64_t first = offset - std::min<std::uint64_t>(offset, 2 * kBytesBefore);
  const std::string text = read_start(file, 3 * kBytesBefore, first);
  std::size_t place = std::min(offset - first, text.size());
  const std::size_t least = place - std::min(place, kBytesBefore);
  for (std::size_t tokens = 0; tokens < kTokensBefore; ++tokens) {
    while (place > least && is_space(text[place - 1])) --place;
    while (place > least && !is_space(text[place - 1])) --place;
  }
  return advance_to(file, SIZE_MAX, first + character_start(text, place));
}

std::uint64_t hash_start(std::string_view start, Bytes whole_size) {
  std::string tokens = whole_size > kHashedBytes ? std::to_string(whole_size) : "";
  for (const char byte : trim(start.substr(0, kHashedBytes))) {
    if (!is_space(byte) || tokens.back() != ' ') tokens += is_space(byte) ? ' ' : byte;
  }
  return std::hash<std::string>()(tokens) | 1;
}

}  // namespace

std::pair<ExcerptStart, ExcerptStart> starts_near_difference(const Fd& answer, const Fd& output,
                                                             const CheckResult& check,
                                                             bool is_sample) {
  // A setter's checker does not say where it stopped.
  const bool is_placed = check.answer_offset > 0 || check.output_offset > 0;
  const CheckResult place = is_placed ? check : check::compare({}, answer, output);
  const auto reaches = [&](const std::pair<ExcerptStart, ExcerptStart>& starts) {
    const Bytes room = (is_sample ? kSampleBytes : kExcerptBytes) * 3 / 4;
    return place.answer_offset <= starts.first.offset + room &&
           place.output_offset <= starts.second.offset + room;
  };
  if (is_sample && reaches({})) return {};
  const std::pair by_lines(lines_before(answer, place.answer_line),
                           lines_before(output, place.output_line));
  if (reaches(by_lines)) return by_lines;
  return {tokens_before(answer, place.answer_offset), tokens_before(output, place.output_offset)};
}

Excerpt output_excerpt(const Fd& output, const ExcerptStart& start, bool is_sample,
                       Bytes answer_size) {
  return excerpt_from(
      output, start,
      is_sample ? std::min(kSampleBytes, 2 * answer_size + kExcerptBytes) : kExcerptBytes);
}

std::uint64_t hash_tokens(std::string_view text) {
  return hash_start(text, text.size());
}

std::uint64_t hash_tokens(const Fd& file) {
  const Bytes size = size_of(file);
  return hash_start(read_start(file, std::min<Bytes>(kHashedBytes, size)), size);
}

std::shared_ptr<const Excerpt> SharedExcerpts::get(const execute::Data& data,
                                                   const ExcerptStart& start, bool is_sample,
                                                   Bytes& spent) {
  const std::tuple key(data.hash(), start.offset, is_sample);
  std::unique_lock lock(mutex_);
  if (auto known = known_[key].lock()) return known;
  lock.unlock();
  const Fd file = data.open();
  auto excerpt = std::make_shared<const Excerpt>(
      excerpt_from(file, start, is_sample ? kSampleBytes : kExcerptBytes));
  spent += excerpt->text.size();
  lock.lock();
  known_[key] = excerpt;
  return excerpt;
}

}  // namespace judge::grade

#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <tuple>
#include <utility>

#include "execute/data.hpp"
#include "model/classify.hpp"
#include "model/report.hpp"

namespace judge::grade {

struct ExcerptStart {
  std::uint64_t offset = 0;
  std::size_t line = 1;
  bool is_mid_line = false;
};

/// Where to start showing an answer and an output, so that both reach their first difference: at
/// the top, a few lines above it or, if lines are long, a few tokens before it.
[[nodiscard]] std::pair<ExcerptStart, ExcerptStart> starts_near_difference(const Fd& answer,
                                                                           const Fd& output,
                                                                           const CheckResult& check,
                                                                           bool is_sample);

/// 4 KiB, or for a sample all of it, unless it is far longer than the answer.
[[nodiscard]] Excerpt output_excerpt(const Fd& output, const ExcerptStart& start, bool is_sample,
                                     Bytes answer_size);

/// The same for texts that differ only in their spacing. Never 0.
[[nodiscard]] std::uint64_t hash_tokens(std::string_view text);
[[nodiscard]] std::uint64_t hash_tokens(const Fd& file);

/// Excerpts of test data, each read once however many submissions fail on it. Thread-safe.
class SharedExcerpts {
 public:
  /// A sample comes whole, up to 64 KiB. Adds the size of a new excerpt to `spent`.
  [[nodiscard]] std::shared_ptr<const Excerpt> get(const execute::Data& data,
                                                   const ExcerptStart& start, bool is_sample,
                                                   Bytes& spent);

 private:
  std::mutex mutex_;
  std::map<std::tuple<std::string, std::uint64_t, bool>, std::weak_ptr<const Excerpt>> known_;
};

}  // namespace judge::grade

#include "grade/stored_results.hpp"

#include <sstream>

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace judge {

std::string result_key(const std::string& identity, const RunRequest& request) {
  // Raise this when a release judges some run differently.
  constexpr int kRules = 1;
  const RunLimits& limits = request.limits;
  return sha256_hex(fmt::format("result {} {} {} {} {} {} {} {} {} {}", kRules, identity,
                                limits.cpu.count(), limits.wall.count(), limits.memory,
                                limits.stack, limits.output, limits.files, limits.threads,
                                join(request.environment, "\n")));
}

void remember_result(Store& store, const std::string& key, const TestReport& result) {
  store.remember(key, store.put_text(fmt::format(
                          "{} {} {} {} {} {} {}\n{}", code_of(result.verdict), result.credit,
                          result.cpu.count(), result.wall.count(), result.memory,
                          result.score ? 1 : 0, result.score.value_or(0), result.message)));
}

std::optional<TestReport> recall_result(Store& store, const std::string& key) {
  const std::optional<Blob> blob = store.recall(key);
  if (!blob) return std::nullopt;
  const std::string text = read_whole(open_file(store.path_of(*blob)));
  TestReport result{.message = text.substr(text.find('\n') + 1)};
  std::string code;
  long cpu = 0;
  long wall = 0;
  bool has_score = false;
  double score = 0;
  std::istringstream fields(text);
  fields >> code >> result.credit >> cpu >> wall >> result.memory >> has_score >> score;
  const auto verdict = verdict_from_code(code);
  if (!fields || !verdict) return std::nullopt;
  result.verdict = *verdict;
  result.cpu = Duration(cpu);
  result.wall = Duration(wall);
  if (has_score) result.score = score;
  return result;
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

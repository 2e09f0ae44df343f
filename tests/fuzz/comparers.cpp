#include "check/compare.hpp"
#include "check/plain_compare.hpp"
#include "fuzz/targets.hpp"

namespace judge::fuzz {

bool comparers(std::string_view bytes) {
  Halves texts = halves_of(bytes);
  // Now and then, spaces put the texts across the end of the first buffer, each at another place.
  if (bytes.size() % 32 == 0) {
    texts.first.insert(0, 64 * kKiB - texts.first.size() / 2 % kKiB, ' ');
    texts.second.insert(0, 64 * kKiB - texts.second.size() / 3 % kKiB, ' ');
  }
  const Fd answer = memory_file(texts.first);
  const Fd output = memory_file(texts.second);
  for (const Comparer& rules : test::plain::kComparers) {
    const CheckResult result = check::compare(rules, answer, output);
    const auto difference = test::plain::difference(rules, texts.first, texts.second);
    require(result.accepted == !difference, "the verdict is the plain model's: " + result.message);
    if (!difference) continue;
    require(result.message.starts_with(*difference),
            "the place is the plain model's: " + result.message);
    require_readable(result.message);
  }
  return !texts.second.empty();
}

}  // namespace judge::fuzz

#include "classroom/history.hpp"

#include <map>

#include "base/serialise.hpp"

namespace judge::classroom {
namespace {

/// Beyond so many, those of students who are not in this run are forgotten.
constexpr std::size_t kMostRecordedScores = 10'000;

using Scores = std::map<std::string, double>;  // by a hash of the student's key

std::string short_hash(const std::string& text) {
  return sha256_hex(text).substr(0, 24);
}

}  // namespace

void compare_with_last_run(Gradebook& book, const std::string& subject, Store& store) {
  const std::string key = sha256_hex("scores 1 " + subject);
  const Scores before = deserialise<Scores>(store.recall(key).value_or("")).value_or(Scores());
  Scores after = before.size() > kMostRecordedScores ? Scores() : before;
  for (std::size_t i = 0; i < book.students.size(); ++i) {
    const Result total = book.total(i);
    const std::string student = short_hash(book.students[i].key);
    if (const auto known = before.find(student); known != before.end()) {
      if (!book.changes) book.changes.emplace();
      if (total.is_settled && known->second != total.score)
        book.changes->push_back({i, known->second, total.score});
    }
    if (total.is_settled) after[student] = total.score;
  }
  if (after != before) store.remember(key, serialise(after));
}

}  // namespace judge::classroom

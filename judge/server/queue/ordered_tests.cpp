#include "server/queue/ordered_tests.hpp"

#include "server/queue/result_document.hpp"

namespace judge::server {

void OrderedTests::add(grade::TestPosition position, const TestReport& test) {
  early_.emplace(position, test);
  for (; due_ && early_.contains(*due_); due_ = schedule_.next()) {
    const TestReport due = std::move(early_.extract(*due_).mapped());
    listener_(test_document(judging_.groups[due_->group], due));
    schedule_.record(*due_, due);
  }
}

}  // namespace judge::server

#include "model/report.hpp"

namespace judge {

const TestReport* deciding_test(const SubmissionReport& submission) {
  const TestReport* first = nullptr;
  for (const GroupReport& group : submission.groups) {
    for (const TestReport& test : group.tests) {
      if (test.verdict == Verdict::kJE) return &test;
      if (!test.has_failed()) continue;
      if (first == nullptr ||
          (first->verdict != submission.verdict && test.verdict == submission.verdict))
        first = &test;
    }
  }
  return first;
}

}  // namespace judge

#include "grade/head_start.hpp"

#include <algorithm>

namespace judge {

HeadStart::HeadStart(const Problem& problem, const std::vector<Submission>& submissions,
                     Context& context) {
  const auto compile_some = [&] {
    try {
      for (std::size_t i = next_++; i < submissions.size() && !is_stopped_; i = next_++)
        context.compiler.compile_for(problem, submissions[i].source, *submissions[i].language);
    } catch (const std::exception&) {
      // Grading meets the same trouble, and reports it.
    }
  };
  while (threads_.size() < std::min<std::size_t>(context.jobs - 1, submissions.size()))
    threads_.emplace_back(compile_some);
}

void HeadStart::finish() {
  stop();
  threads_.clear();
}

}  // namespace judge

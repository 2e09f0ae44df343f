#include "judge0/execute.hpp"

#include "base/error.hpp"

namespace judge::judge0 {

Execution execute(const std::string& /*order*/, Workshop& /*workshop*/) {
  throw JudgeError("this worker cannot run Judge0's submissions");
}

std::string failure(const std::string& /*message*/) {
  return "{}";
}

}  // namespace judge::judge0

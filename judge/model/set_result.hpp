#pragma once

#include <optional>
#include <string>
#include <vector>

namespace judge {

/// What a command came to on each problem of an assignment.
template <typename Result>
struct SetResult {
  struct Entry {
    std::string label;
    std::string name;
    std::optional<Result> result;
    std::string error;  // in its place: what the command would have said of this problem alone
    bool is_judge_error = false;
  };

  std::string name;
  std::vector<Entry> problems;
};

}  // namespace judge

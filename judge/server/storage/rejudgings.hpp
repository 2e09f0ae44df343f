#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/storage/database.hpp"
#include "server/storage/record.hpp"

namespace judge::server {

/// One request to judge some submissions again, and what has come of it so far.
struct Rejudging {
  struct Outcome {
    Verdict verdict;
    double score;

    bool operator==(const Outcome&) const = default;
  };

  struct Change {
    std::string submission;
    std::string owner;
    std::string problem;
    Outcome before;
    Outcome after;
  };

  std::int64_t id = 0;
  Timestamp created_at = 0;
  std::string author;
  std::string problem;  // empty if it is not of just one
  std::size_t total = 0;
  std::size_t done = 0;
  std::vector<Change> changes;
};

[[nodiscard]] std::optional<Rejudging> find_rejudging(Database& database, std::int64_t id);

/// The newest first.
[[nodiscard]] std::vector<Rejudging> latest_rejudgings(Database& database, std::int64_t most);

}  // namespace judge::server

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/storage/database.hpp"
#include "server/storage/record.hpp"

namespace judge {

/// The submissions and their results in the database. Thread-safe. Only the Desk changes them.
class Ledger {
 public:
  struct Claim {
    Job job;
    unsigned starts;  // counting this one
  };

  explicit Ledger(Database& database) : database_(database) {}

  [[nodiscard]] std::optional<Record> find(const std::string& id) const;
  [[nodiscard]] std::optional<Record> find_by_key(const std::string& owner,
                                                  const std::string& key) const;
  /// Empty if it has been removed.
  [[nodiscard]] std::string order_of(const Record& record) const;
  /// The document of that run. Empty unless it is finished.
  [[nodiscard]] std::string result_of(const Record& record) const;

  /// The newest first.
  [[nodiscard]] std::vector<Record> list(const Filter& filter) const;
  /// Whatever its offset and limit are.
  [[nodiscard]] std::size_t count(const Filter& filter) const;

  /// In the order in which they were queued.
  [[nodiscard]] std::vector<Record> unfinished(std::size_t most = INT64_MAX) const;

  /// All of them or none, and on disk when it returns.
  std::vector<Record> add(const std::string& owner, const std::vector<NewSubmission>& submissions);

  /// Marks it as running. Nothing if that run is over or unknown.
  std::optional<Claim> claim(const Ticket& ticket);
  /// Stores the result unless that run has one already or is unknown, and says when it did.
  std::optional<Timestamp> finish(const Ticket& ticket, const JobResult& result);
  /// Starts another run of those that are finished or of another revision, and returns these.
  std::vector<Record> requeue(const std::vector<Record>& records, const std::string& revision);
  /// For a server that starts, and has no workers elsewhere that could still be at work.
  void mark_all_as_queued();
  /// Only if it is finished.
  bool remove(const std::string& id);

 private:
  Database& database_;
};

}  // namespace judge

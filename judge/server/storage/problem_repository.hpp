#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "server/storage/blob_store.hpp"
#include "server/storage/database.hpp"

namespace judge::server {

struct ListedProblem {
  std::string id;
  std::string revision;      // the hash of its document
  bool is_uploaded = false;  // else it comes from the folder of problems
  std::string summary;       // JSON, as is the description; anyone may read both
  std::string description;
  std::map<std::string, std::string> public_files;  // their hashes, by name
  bool is_in_contest = false;                       // or may be meant for it
  std::vector<fs::path> sources;                    // the files and folders that it is built from
  // These two are set as it is listed.
  std::set<std::string> traits;  // hashes of its title, statement and samples
  std::string edition;           // a short hash of all that a solver must read
};

/// The problems that can be submitted to. Only the uploaded ones are stored: the others are built
/// from their files at each start. Thread-safe.
class ProblemRepository {
 public:
  using Entry = std::shared_ptr<const ListedProblem>;

  ProblemRepository(Database& database, BlobStore& blobs);

  [[nodiscard]] BlobStore& blobs() const { return blobs_; }

  /// Null if there is none.
  [[nodiscard]] Entry find(const std::string& id) const;
  /// One of the `ids` that has the same title, statement or samples; else empty.
  [[nodiscard]] std::string original_of(const ListedProblem& problem,
                                        const std::vector<std::string>& ids) const;
  /// In the natural order of their ids.
  [[nodiscard]] std::vector<Entry> all() const;

  /// Adds or replaces it. Its files must be in the blob store.
  void put(ListedProblem problem);
  /// Its submissions stay, and those in the queue are still judged.
  void remove(const std::string& id);

 private:
  Database& database_;
  BlobStore& blobs_;
  std::mutex change_mutex_;
  mutable std::mutex mutex_;
  std::map<std::string, Entry> problems_;
};

}  // namespace judge::server

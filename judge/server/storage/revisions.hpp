#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/once_map.hpp"
#include "server/queue/fair_queue.hpp"
#include "server/storage/blob_store.hpp"
#include "server/storage/database.hpp"

namespace judge::server {

/// The little that a server needs from a stored problem, without fetching its files.
struct RevisionOutline {
  struct TestFiles {
    std::string input;  // these are hashes, and empty where the test has no such file
    std::string answer;
  };

  LanguageSet languages;                   // of its checker, interactor and grader
  std::vector<std::string> allowed;        // languages of submissions; empty for all
  std::map<std::string, TestFiles> tests;  // by name
};

/// Reads each revision's document once. Thread-safe.
class Revisions {
 public:
  Revisions(Database& database, const BlobStore& blobs) : database_(database), blobs_(blobs) {}

  /// An empty one if the document cannot be read; judging on it will say why.
  [[nodiscard]] std::shared_ptr<const RevisionOutline> outline_of(const std::string& revision);

 private:
  Database& database_;
  const BlobStore& blobs_;
  OnceMap<std::shared_ptr<const RevisionOutline>> outlines_;
};

}  // namespace judge::server

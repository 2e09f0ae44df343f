#pragma once

#include <functional>
#include <map>
#include <string>

#include "evaluate/evaluator.hpp"
#include "evaluate/prepare.hpp"

// A snapshot is a problem as `judge export --to judge` writes it, with all its data made and its
// time limit settled, so every machine judges by the same bytes. It is a list of files by hash, and
// the hash of that list is the problem's revision.

namespace judge {

using SnapshotFiles = std::map<std::string, Blob>;  // by relative path

[[nodiscard]] std::string write_snapshot(const SnapshotFiles& files);
/// Throws InputError.
[[nodiscard]] SnapshotFiles read_snapshot(const std::string& list);

/// Opens the file with that hash. It may create `room` to hold it. Throws JudgeError.
using FileSource = std::function<Fd(const std::string& hash, const fs::path& room)>;

/// A snapshot that is ready to judge with, for as long as the context lives.
struct ReadyProblem {
  /// Fetches only what the context's store lacks. Throws JudgeError or InputError.
  ReadyProblem(const std::string& revision, const FileSource& source, Context& context);

  TemporaryFolder folder;
  Problem problem;
  PreparedProblem prepared;
  Evaluator evaluator;
};

}  // namespace judge

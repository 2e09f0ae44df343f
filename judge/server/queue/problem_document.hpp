#pragma once

#include <functional>
#include <string>

#include "evaluate/prepare.hpp"

// A prepared problem as a server stores it and a worker gets it: JSON that names each data file and
// source by its SHA-256. The hash of that document is the problem's revision.
namespace judge::server {

/// Stores a file's content.
using BlobWriter = std::function<Blob(const Fd&)>;
/// Opens the file with that hash. It may create `room` to hold it. Throws JudgeError.
using BlobReader = std::function<Fd(const std::string& hash, const fs::path& room)>;

/// Stores the document and every file that it names. Returns the revision.
[[nodiscard]] std::string store_problem(evaluate::PreparedProblem problem, const BlobWriter& write);

/// Reads only the files that `cache` lacks, and checks their hashes. The problem is valid for as
/// long as `cache` is open. Throws JudgeError.
[[nodiscard]] evaluate::PreparedProblem fetch_problem(const std::string& revision,
                                                      const BlobReader& read, Store& cache);

}  // namespace judge::server

#pragma once

#include <optional>
#include <string>

#include "execute/data.hpp"
#include "model/problem.hpp"

namespace judge::evaluate {

/// Puts a data file into the store, normalised unless it is binary. A large file that has not
/// changed is not read again. Throws InputError.
[[nodiscard]] execute::Data import_data_file(const DataFile& file, Store& store);

/// The same text with LF for every line end, and with a final one unless it is empty.
[[nodiscard]] execute::Data with_whole_lines(const execute::Data& text, Store& store);

/// For data that our own code makes. What a program makes is kept by the CachingExecutor.
void remember_data(Store& store, const std::string& key, const execute::Data& stored);
[[nodiscard]] std::optional<execute::Data> recall_data(Store& store, const std::string& key);

}  // namespace judge::evaluate

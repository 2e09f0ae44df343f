#pragma once

#include <optional>
#include <string>

#include "execute/data.hpp"
#include "model/problem.hpp"

namespace judge {

/// Puts a data file into the store, normalised unless it is binary. A large file that has not
/// changed is not read again. Throws InputError.
[[nodiscard]] Data import_data_file(const DataFile& file, Store& store);

/// The same text with LF for every line end, and with a final one unless it is empty.
[[nodiscard]] Data with_whole_lines(const Data& text, Store& store);

/// For data that our own code makes. What a program makes is kept by the CachingExecutor.
void remember_data(Store& store, const std::string& key, const Data& stored);
[[nodiscard]] std::optional<Data> recall_data(Store& store, const std::string& key);

}  // namespace judge

#pragma once

#include "base/store.hpp"
#include "model/problem.hpp"

namespace judge {

/// Puts a data file into the store, normalised unless it is binary. A large file that has not
/// changed is not read again. Throws InputError.
[[nodiscard]] Blob import_data_file(const DataFile& data, Store& store);

/// The same text, in which every line ends with a line feed: also the last, and one that has a CR.
[[nodiscard]] Blob with_whole_lines(const Blob& blob, Store& store);

}  // namespace judge

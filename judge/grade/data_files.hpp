#pragma once

#include "base/store.hpp"
#include "model/problem.hpp"

namespace judge {

/// Puts a data file into the store, normalised unless it is binary. A large file that has not
/// changed is not read again. Throws InputError.
[[nodiscard]] Blob import_data_file(const DataFile& data, Store& store);

/// The same text, with a final newline unless it is empty.
[[nodiscard]] Blob with_final_newline(const Blob& blob, Store& store);

}  // namespace judge

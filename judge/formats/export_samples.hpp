#pragma once

#include <functional>
#include <string>

#include "formats/export.hpp"

namespace judge::formats {

/// Is told of each sample that was written, and its path without the extension.
using SampleListener =
    std::function<void(const ValidationSample&, const evaluate::TestCase&, const std::string&)>;

/// Writes each validation sample as FOLDER/NAME.in and, if it is for the checker, .ans and .out.
/// One for which `folder_of` returns nothing is left out.
void copy_validation_samples(const Export& job,
                             const std::function<std::string(const ValidationSample&)>& folder_of,
                             const SampleListener& on_written);

}  // namespace judge::formats

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "classroom/unpacker.hpp"

namespace judge::classroom {

/// Removes the files that a later upload of the same name replaces, unless only the earlier one is
/// wanted. Returns a note for each upload that is gone.
std::vector<std::string> drop_older_uploads(
    std::vector<SubmittedFile>& files, const std::function<bool(const SubmittedFile&)>& is_wanted);

}  // namespace judge::classroom

#pragma once

#include <vector>

#include "model/gradebook.hpp"

namespace judge::classroom {

/// Up to 100 pairs of works that are alike whatever their names, layout and comments are, the
/// strongest lead first. What is in the `starter` files, or in most works, does not count.
[[nodiscard]] std::vector<SimilarPair> find_similar(const std::vector<Work>& works,
                                                    const std::vector<SourceFile>& starter);

}  // namespace judge::classroom

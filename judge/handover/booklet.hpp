#pragma once

#include <functional>
#include <string>
#include <vector>

#include "classroom/assignment.hpp"
#include "typeset/booklet.hpp"

namespace judge::handover {

/// Calls `work` with the index of each problem, all in one pool. Errors name the problem, unless it
/// stands on its own.
void for_each_problem(const classroom::Assignment& assignment, evaluate::Context& context,
                      const std::function<void(std::size_t)>& work);

/// With labels and a title page, unless the problem stands on its own.
[[nodiscard]] typeset::Booklet bind_sheets(const classroom::Assignment& assignment,
                                           std::vector<typeset::Sheet> sheets);

/// Throws InputError for a figure that is missing.
[[nodiscard]] typeset::Booklet make_booklet(const classroom::Assignment& assignment,
                                            const std::string& language,
                                            evaluate::Context& context);

}  // namespace judge::handover

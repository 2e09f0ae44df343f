#pragma once

#include <set>
#include <string>
#include <vector>

#include "classroom/submitter.hpp"
#include "classroom/unpacker.hpp"

namespace judge::classroom {

struct LayoutHints {
  std::vector<std::string> problems;   // the names of an assignment's problems
  std::vector<fs::path> not_students;  // the teacher's own files, which may lie among theirs
  std::set<std::string> site_ids;      // of the roster's students
};

struct ClassFiles {
  std::string layout;  // "plain", "moodle", "canvas" or "github-classroom"
  std::vector<Submitter> submitters;
  std::vector<std::string> left_out;  // files that are nobody's
};

/// Tells whose each thing in a folder or archive is. Throws InputError if it cannot be read.
[[nodiscard]] ClassFiles find_submitters(const fs::path& path, Unpacker& unpacker,
                                         const LayoutHints& hints);

}  // namespace judge::classroom

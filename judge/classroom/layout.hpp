#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "classroom/unpacker.hpp"

namespace judge::classroom {

/// What a course site says in the name that it gives a file or folder of its download.
struct SiteName {
  std::string student;
  std::string id;
  std::string upload;  // Canvas's number for the file
  std::string file;    // the student's own name for it; empty for a folder
  bool is_late = false;
};

/// "Full Name_ID_assignsubmission_file", perhaps followed by "_" and a file's name.
[[nodiscard]] std::optional<SiteName> parse_moodle_name(const std::string& name);

/// For each of one download's names that is "familygiven_ID_UPLOAD_file": with "LATE_" before the
/// id or not; "anon_ID" for name and id; and "text.html" or "link.html" for upload and file. A name
/// may end in a number and a file may start with one, so the roster's `ids` and the other names
/// tell which number is which.
[[nodiscard]] std::vector<std::optional<SiteName>> parse_canvas_names(
    const std::vector<std::string>& names, const std::set<std::string>& ids);

/// The same for a name on its own.
[[nodiscard]] std::optional<SiteName> parse_canvas_name(const std::string& name);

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

#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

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

}  // namespace judge::classroom

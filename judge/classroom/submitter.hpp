#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace judge::classroom {

/// A file, folder or archive that a student handed in.
struct SubmittedItem {
  fs::path path;
  std::string name;  // as the student called it; empty for a folder that is all the student's
  std::string shown_path;
  std::string upload;  // Canvas's number for it, which is greater for a later one
};

/// Someone who has files in a class's download, before the roster says which student that is.
struct Submitter {
  std::string name;
  std::string site_id;  // Moodle's or Canvas's number for the student
  std::string key;      // tells it from the others, in any run
  std::string label;    // the folder's whole name, if `name` is only a part of it
  bool is_late = false;
  std::vector<SubmittedItem> items;
};

}  // namespace judge::classroom

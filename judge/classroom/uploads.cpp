#include "classroom/uploads.hpp"

#include <map>
#include <set>

#include <fmt/format.h>

#include "base/text.hpp"

namespace judge::classroom {

std::vector<std::string> drop_older_uploads(
    std::vector<SubmittedFile>& files, const std::function<bool(const SubmittedFile&)>& is_wanted) {
  std::map<std::string, CanvasUpload, decltype(&natural_less)> uploads(natural_less);
  std::set<std::string> wanted;
  for (const SubmittedFile& file : files) {
    if (file.upload.number.empty()) continue;
    uploads[file.upload.number] = file.upload;
    if (is_wanted(file)) wanted.insert(file.upload.number);
  }
  std::vector<std::string> notes;
  std::set<std::string> replaced;
  for (const auto& [number, older] : uploads) {
    for (auto later = uploads.rbegin(); later->first != number; ++later) {
      const CanvasUpload& newer = later->second;
      // The student's own name may end in a number too.
      if (newer.plain_name != older.plain_name && newer.plain_name != older.name) continue;
      if (wanted.contains(number) && !wanted.contains(newer.number)) continue;
      replaced.insert(number);
      notes.push_back(fmt::format("{} replaces the earlier upload {}", abbreviate(newer.name, 100),
                                  abbreviate(older.name, 100)));
      break;
    }
  }
  std::erase_if(files,
                [&](const SubmittedFile& file) { return replaced.contains(file.upload.number); });
  return notes;
}

}  // namespace judge::classroom

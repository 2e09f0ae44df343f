#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/files.hpp"

namespace judge::test {

using Files = std::map<std::string, std::string>;

[[nodiscard]] fs::path judge_binary();
[[nodiscard]] fs::path source_folder();

/// A folder for one test's files, which any user may enter.
class Scratch {
 public:
  Scratch();

  [[nodiscard]] const fs::path& path() const { return folder_.path(); }
  [[nodiscard]] fs::path operator/(const fs::path& name) const { return path() / name; }

  /// Creates the folders on the way too. Returns the whole path.
  fs::path write(const fs::path& name, std::string_view content, mode_t mode = 0644) const;
  /// Many files below one folder.
  void write_all(const fs::path& folder, const Files& files) const;
  [[nodiscard]] std::string read(const fs::path& name) const;

 private:
  TemporaryFolder folder_;
};

/// UTF-8 text in another encoding; "UTF-16" has a BOM.
[[nodiscard]] std::string encode(std::string text, const char* encoding);

[[nodiscard]] std::string repeat(std::string_view text, std::size_t times);

}  // namespace judge::test

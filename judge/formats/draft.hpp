#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "base/file_writer.hpp"
#include "base/files.hpp"

namespace judge::formats {

/// A problem that is being written. It appears at its place whole, or not at all.
class Draft {
 public:
  /// `place` is a new or empty folder, or a new archive. Throws InputError for anything else.
  explicit Draft(const fs::path& place);

  /// A view that writes into one of its folders. Only the whole is published.
  [[nodiscard]] Draft within(const fs::path& folder) const;
  /// Where its files lie for now.
  [[nodiscard]] const fs::path& location() const { return top_; }

  void write(const fs::path& name, std::string_view text, bool is_executable = false) const;
  void copy(const fs::path& name, const fs::path& original) const;
  /// `original` is a name in the draft too.
  void link(const fs::path& name, const fs::path& original) const;

  /// The first of NAME, NAME-2, … that is free in the folder, with a plain spelling.
  [[nodiscard]] fs::path free_name(const fs::path& folder, const fs::path& name) const;

  /// Throws InputError, and leaves nothing, if it would change a package that `writer` protects.
  void publish(const FileWriter& writer = {}) const;

 private:
  [[nodiscard]] fs::path prepare(const fs::path& name) const;

  fs::path place_;
  std::shared_ptr<TemporaryFolder> scratch_;
  fs::path top_;
};

/// With only letters, digits, _, - and dots, and neither of the last two first.
[[nodiscard]] std::string plain_name(std::string_view name);

}  // namespace judge::formats

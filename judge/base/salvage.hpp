#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "base/files.hpp"

namespace judge {

struct SalvageRules {
  enum class Take {
    kNothing,  // nor anything below it
    kName,     // an empty file or folder stands for it
    kContent,
  };

  /// Is asked about each folder on an entry's path, with no size, and then about the file itself.
  std::function<Take(const std::string& name, std::optional<Bytes> size)> take;
  Bytes most_bytes = 0;  // of all the content that is taken
  Bytes most_file_bytes = 0;
  std::size_t most_entries = 0;
};

/// What is wrong with files that stand empty, by their paths.
using Damage = std::map<fs::path, std::string>;

/// Unpacks what can be had of a zip, tar, 7z or rar archive from an untrusted hand into an empty
/// folder. Names become UTF-8 and stay inside the folder, and no link is made. An entry that is
/// damaged, encrypted, too large or a symbolic link harms no other. Throws InputError, which does
/// not name the file, if the list of entries cannot be read or the totals are passed.
[[nodiscard]] Damage salvage_archive(const fs::path& file, const fs::path& folder,
                                     const SalvageRules& rules);

}  // namespace judge

#pragma once

#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/units.hpp"

namespace judge {

/// The defaults are those for a problem's package.
struct ExtractPolicy {
  enum class Take {
    kNothing,  // nor anything below it
    kName,     // an empty file or folder stands for it
    kContent,
  };

  /// A strict policy refuses the archive at its first bad entry, and keeps links that stay inside.
  /// A lenient one is for what students hand in: it also reads 7z and rar, repairs paths, makes no
  /// links, and leaves a bad entry as an empty file, so that it harms no other.
  bool is_lenient = false;
  Bytes most_bytes = 4 * kGiB;  // of all the content that is taken
  Bytes most_file_bytes = std::numeric_limits<Bytes>::max();
  std::size_t most_entries = 250'000;

  /// Is asked about each folder on an entry's path, with no size, and then about the file itself.
  std::function<Take(const std::string& name, std::optional<Bytes> size)> take =
      [](const std::string&, std::optional<Bytes>) { return Take::kContent; };
};

/// What is wrong with the files that a lenient policy left empty, by their paths.
using Damage = std::map<fs::path, std::string>;

/// Extracts into an empty folder. Names become UTF-8, and nothing leads outside the folder. Throws
/// InputError, which does not name the archive, if it is refused or its entries cannot be listed.
Damage extract_archive(const fs::path& file, const fs::path& folder,
                       const ExtractPolicy& policy = {});

}  // namespace judge

#pragma once

#include <filesystem>

#include "base/fd.hpp"

namespace judge {

/// Whether the content is that of a zip or tar archive, which may be compressed.
[[nodiscard]] bool is_archive(const std::filesystem::path& file);

/// Into an empty folder. Throws InputError for a damaged archive, for an entry or link that leads
/// outside the folder, and beyond 4 GiB or 250,000 entries.
void unpack_archive(const std::filesystem::path& file, const std::filesystem::path& folder);

/// Whether the name ends in .zip, .kpp, .tar, .tar.gz or .tgz.
[[nodiscard]] bool is_archive_name(const std::filesystem::path& file);

/// Packs what is in `folder`, in the format that the file's name says.
void pack_archive(const std::filesystem::path& folder, const std::filesystem::path& file);

}  // namespace judge

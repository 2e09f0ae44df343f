#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

/// A file that is built into the binary, by its path from configs/ or judge/.
[[nodiscard]] std::optional<std::string_view> embedded_file(std::string_view name);

[[nodiscard]] std::vector<std::string_view> embedded_file_names();

/// The file of that name in the user's folder if there is one, else the built-in one.
[[nodiscard]] std::string read_runtime_file(const std::filesystem::path& user_folder,
                                            const std::string& name);

}  // namespace judge

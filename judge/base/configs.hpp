#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

/// A file of configs/, as built into the binary.
[[nodiscard]] std::optional<std::string_view> built_in_config(std::string_view name);

[[nodiscard]] std::vector<std::string_view> built_in_config_names();

/// The file of that name in the user's folder if there is one, else the built-in one.
[[nodiscard]] std::string read_config(const std::filesystem::path& user_folder,
                                      const std::string& name);

}  // namespace judge

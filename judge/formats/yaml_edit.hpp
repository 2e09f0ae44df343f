#pragma once

// Adds to a YAML file by inserting text, so that every byte that was there stays.

#include <string>
#include <utility>
#include <vector>

#include "base/yaml.hpp"

namespace judge::formats {

/// Keys and their values, in printable ASCII and line feeds.
using YamlFields = std::vector<std::pair<std::string, std::string>>;

/// The file's `bytes` with a map added to the end of the list under `key`, in that list's style and
/// the file's encoding and line ends. Throws InputError if the list is not written out there.
[[nodiscard]] std::string append_to_list(const std::string& bytes, const Yaml& key,
                                         const YamlFields& fields);

/// The same with the map under `name`, as one more item of a list or one more entry of a map.
[[nodiscard]] std::string append_named(const std::string& bytes, const Yaml::Entry& owner,
                                       const std::string& name, const YamlFields& fields);

}  // namespace judge::formats

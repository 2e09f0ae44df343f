#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "base/yaml.hpp"

namespace judge::formats {

using Document = nlohmann::ordered_json;

/// As a person would lay it out: short lists and maps on one line.
[[nodiscard]] std::string to_yaml(const Document& document);

/// Without `read_scalar`, every scalar stays text.
[[nodiscard]] Document to_document(const Yaml& node,
                                   nlohmann::json (*read_scalar)(const Yaml&) = nullptr);

}  // namespace judge::formats

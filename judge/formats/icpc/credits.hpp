#pragma once

#include "base/yaml.hpp"
#include "formats/export.hpp"
#include "formats/yaml_writer.hpp"

namespace judge::formats {

/// From the problem.yaml of any version. Throws InputError.
[[nodiscard]] Credits read_icpc_credits(const Yaml& root, const Problem& problem);

/// Adds them to a problem.yaml. A licence that the format has no word for goes into LICENSE.
void write_icpc_credits(Export& job, bool is_legacy, Document& root);

}  // namespace judge::formats

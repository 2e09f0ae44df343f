#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/problem.hpp"

namespace judge::formats {

// What Polygon means by the parts of problem.xml.

/// What a solution with this tag may get. Nothing if the tag demands nothing, or is unknown.
[[nodiscard]] std::optional<Verdicts> polygon_verdicts(const std::string& tag);

/// Whom the problem-properties.json beside a statement names; else empty.
[[nodiscard]] std::string polygon_author(const Problem& problem);

/// A file that solutions are built or run with.
struct PolygonResource {
  std::string name;
  std::string text;
  std::string types;  // of source, such as "cpp.*;c.gcc"; empty or "*" for all
  bool is_for_run = false;
};

[[nodiscard]] std::vector<Inclusion> polygon_inclusions(
    const std::vector<PolygonResource>& resources);

struct PolygonGroup {
  std::string key;  // its name in the package
  Group group;
  std::vector<std::string> dependencies;
  std::string place;
};

/// Those that have tests, each after all that it depends on. Throws InputError for a circle.
[[nodiscard]] std::vector<Group> order_polygon_groups(const std::vector<PolygonGroup>& groups);

}  // namespace judge::formats

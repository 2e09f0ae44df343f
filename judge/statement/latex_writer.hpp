#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "statement/node.hpp"

namespace judge::statement {

/// Whose macros there are. Polygon also makes HTML of a statement, and takes few commands for that.
enum class LatexDialect { kProblemtools, kPolygon };

struct PlacedPicture {
  std::string name;             // empty if LaTeX cannot have it
  std::optional<double> width;  // its own, in pixels
};

/// Puts a picture's file where LaTeX finds it.
using PictureNamer = std::function<PlacedPicture(const fs::path&)>;

/// So that LaTeX prints it as it is.
[[nodiscard]] std::string escape_latex(std::string_view text);

/// The blocks of a statement in LaTeX. The places of samples are left out.
[[nodiscard]] std::string write_latex(std::span<const Node> blocks, LatexDialect dialect,
                                      const PictureNamer& name_picture);

}  // namespace judge::statement

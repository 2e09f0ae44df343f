#pragma once

#include <vector>

#include "language/driver_file.hpp"
#include "language/driver_templates.hpp"
#include "language/sources.hpp"

// A driver's patterns see a submission's code as a whole, with spaces in place of its comments and
// of the text in each string that has a space.

namespace judge::language {

/// Tells the templates what the driver's `finds` find.
void search_sources(const Sources& sources, const Driver& driver, const Language& language,
                    DriverTemplates& templates);

/// Makes the `edits` of a driver or a language. Lines that one removes stay as empty ones, so
/// errors keep their line numbers.
void edit_sources(Sources& sources, const std::vector<SourceEdit>& edits, const Language& language,
                  const DriverTemplates& templates = DriverTemplates("languages.yaml"));

}  // namespace judge::language

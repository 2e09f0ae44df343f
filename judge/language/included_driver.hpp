#pragma once

#include <string>
#include <vector>

#include "language/language.hpp"
#include "model/program_source.hpp"
#include "model/signature.hpp"

// An ICPC judge copies the same files beside every submission, and changes nothing in it. So such
// a driver is made for the starter code, which has whatever lines it needs.

namespace judge::language {

struct IncludedFiles {
  Variables files;      // their content, by name
  std::string starter;  // empty if the driver has no stub
};

/// Throws SourceFault, with the reason, if the language has no such driver for this signature.
[[nodiscard]] IncludedFiles included_driver(const Signature& signature, const Language& language,
                                            const Languages& languages);

/// A solution as a contestant would write it for that driver, as the attempts to compile in order.
/// Throws in the same way.
[[nodiscard]] std::vector<Sources> fit_to_included_driver(Sources sources,
                                                          const Signature& signature,
                                                          const Language& language,
                                                          const Languages& languages);

}  // namespace judge::language

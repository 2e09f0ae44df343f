#pragma once

#include <string>

#include "language/language.hpp"

namespace judge {

/// What the first two lines say of their own encoding, as Python's may. Empty if they say nothing.
[[nodiscard]] std::string declared_encoding(const std::string& bytes, const Language& language);

/// The encoding that a source is compiled in, when `given` is named for it.
[[nodiscard]] std::string source_encoding(const std::string& bytes, const Language& language,
                                          const std::string& given);

/// A language that reads a problem's included file as text. Null for a data file.
[[nodiscard]] const Language* language_of_included(const std::string& name,
                                                   const Languages& languages);

}  // namespace judge

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace judge::classroom {

/// A file's name as UTF-8, with the letters that macOS takes apart put together again.
[[nodiscard]] std::string readable_name(std::string_view bytes);

/// The runs of letters and digits in UTF-8 text, in lower case.
[[nodiscard]] std::vector<std::string> words_of_name(std::string_view text,
                                                     bool keeps_accents = true);

/// Those words with nothing between them.
[[nodiscard]] std::string folded(std::string_view text, bool keeps_accents = true);

/// Without its extension, which may be a double one such as .tar.gz.
[[nodiscard]] std::string stem_of(const std::string& file_name);

/// Whether the name is that of an archive that a student could have made.
[[nodiscard]] bool is_packed(const std::string& file_name);

/// Whether a file with no language's extension could be a source, if --language says which.
[[nodiscard]] bool may_be_source(const std::string& name, Bytes size);

/// Whether tools, and not its author, put a file or folder of this name into a submission.
[[nodiscard]] bool is_tool_output(const std::string& name);

/// Whether it is a README, a licence or a build file, which a checkout has before any work.
[[nodiscard]] bool is_boilerplate(const std::string& path);

/// Whether the pattern, with *, ? and [a-z] and in any case, fits some names in a row of the path.
[[nodiscard]] bool fits_pattern(const std::string& pattern, const std::string& path);

/// "a, b, c and 4 more".
[[nodiscard]] std::string list_some(const std::vector<std::string>& names);

}  // namespace judge::classroom

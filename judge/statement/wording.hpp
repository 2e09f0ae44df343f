#pragma once

#include <string>
#include <string_view>

#include "base/files.hpp"
#include "statement/node.hpp"

// The human language of a statement, and the words that we add to one.

namespace judge::statement {

/// The two letters of the language that a file's name states, as in problem.sv.tex, or its folder,
/// as in statements/russian/. Empty if neither does.
[[nodiscard]] std::string language_named_by(const fs::path& file);

/// "ko" or "ru" for a text that is mostly in their letters, and else "en".
[[nodiscard]] std::string language_of_text(std::string_view text);

/// As Polygon spells it: "english" for "en".
[[nodiscard]] std::string name_of_language(const std::string& code);

/// One of our English phrases in that language, if we have it there.
[[nodiscard]] std::string translated(const std::string& phrase, const std::string& language);

enum class Section { kOther, kLegend, kInput, kOutput, kInteraction, kScoring, kSamples, kNotes };

/// What a heading starts, by its words.
[[nodiscard]] Section section_of(const Node& heading);

}  // namespace judge::statement

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/fd.hpp"
#include "base/units.hpp"

namespace judge {

inline constexpr std::string_view kUtf8Bom = "\xef\xbb\xbf";
inline constexpr std::string_view kReplacementCharacter = "\xef\xbf\xbd";

struct Character {
  char32_t code;
  std::size_t length;  // in bytes
};

/// The character at the start of `text`, if that is well-formed UTF-8.
[[nodiscard]] std::optional<Character> first_character(std::string_view text);

/// These need well-formed text.
[[nodiscard]] std::u32string characters_of(std::string_view utf8);
void append_utf8(std::string& utf8, std::u32string_view characters);
[[nodiscard]] std::string utf8_of(std::u32string_view characters);

[[nodiscard]] bool is_utf8(std::string_view text);
[[nodiscard]] bool has_utf16_bom(std::string_view text);

[[nodiscard]] bool is_known_encoding(const std::string& name);

/// Returns the name. Throws InputError if it is not known.
std::string parse_encoding(const std::string& name);

/// What --encoding says of the files that are not UTF-8; empty if it says nothing. Like a locale it
/// holds for the whole process, so set it before any thread starts.
[[nodiscard]] const std::string& default_encoding();
void set_default_encoding(const std::string& name);

struct Decoded {
  std::string text;   // UTF-8 with LF, and with U+FFFD for bytes that could not be decoded
  std::string fault;  // if there were any: "LINE:COLUMN: ", the cause and the fix
};

/// The one place where bytes become text: as their BOM says, else as UTF-8 if they are that, else
/// in `encoding`, which must be known.
[[nodiscard]] Decoded decode(std::string_view bytes,
                             const std::string& encoding = default_encoding());

/// A file that must be text. Throws InputError if it cannot be decoded, or is over `most` bytes.
[[nodiscard]] std::string read_text_file(const std::filesystem::path& path, Bytes most);

/// A name that cannot be decoded keeps its bytes as \xNN, so that no two names become one.
[[nodiscard]] std::string decode_file_name(std::string_view bytes);

/// Streams a data file to `sink` byte for byte, except that CRLF, a BOM and UTF-16 with a BOM
/// become UTF-8 with LF. Throws InputError, which does not name the file, for broken UTF-16.
void normalise_data(const Fd& file, const ChunkSink& sink);

}  // namespace judge

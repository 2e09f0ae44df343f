#include "base/encoding.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

/// ICU counts in 32 bits.
constexpr Bytes kMostDecoded = kGiB;

std::string& encoding_setting() {
  static std::string name;
  return name;
}

icu::LocalUConverterPointer open_converter(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  // People mean Windows' page by cp949. To ICU it is IBM's, which lacks syllables and the
  // backslash.
  const std::string windows = "windows-" + name.substr(std::min<std::size_t>(2, name.size()));
  const bool is_of_windows =
      lower_case(name).starts_with("cp") && ucnv_countAliases(windows.c_str(), &status) > 0;
  return icu::LocalUConverterPointer(ucnv_open((is_of_windows ? windows : name).c_str(), &status));
}

/// ICU's own callback tells nobody, and writes U+001A for some encodings.
void replace_bad_bytes(const void* flag, UConverterToUnicodeArgs* arguments, const char* /*bytes*/,
                       std::int32_t /*length*/, UConverterCallbackReason reason,
                       UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *static_cast<bool*>(const_cast<void*>(flag)) = true;
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(arguments, u"\ufffd", 1, 0, status);
}

struct Converted {
  std::string text;
  bool has_bad_bytes = false;
  std::string encoding;  // that it was read in, unless that is UTF-8
};

Converted convert(std::string_view bytes, const std::string& encoding) {
  if (is_utf8(bytes))
    return {std::string(bytes.substr(bytes.starts_with(kUtf8Bom) ? kUtf8Bom.size() : 0))};
  if (bytes.size() > kMostDecoded)
    throw InputError(fmt::format("text of over {} must be UTF-8", format_size(kMostDecoded)));
  UErrorCode status = U_ZERO_ERROR;
  const auto size = static_cast<std::int32_t>(bytes.size());
  std::int32_t bom = 0;
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), size, &bom, &status);
  Converted converted{.encoding =
                          marked != nullptr && is_known_encoding(marked) ? marked : encoding};
  if (ucnv_compareNames(converted.encoding.c_str(), "UTF-8") == 0) converted.encoding.clear();
  const auto converter = open_converter(converted.encoding.empty() ? "UTF-8" : converted.encoding);
  ucnv_setToUCallBack(converter.getAlias(), replace_bad_bytes, &converted.has_bad_bytes, nullptr,
                      nullptr, &status);
  icu::UnicodeString(bytes.data() + bom, size - bom, converter.getAlias(), status)
      .toUTF8String(converted.text);
  if (U_FAILURE(status) != 0)
    throw JudgeError(fmt::format("cannot decode text: {}", u_errorName(status)));
  return converted;
}

std::string describe_bad_bytes(std::string_view text, const std::string& encoding) {
  const std::string_view before = text.substr(0, text.find(kReplacementCharacter));
  const auto column = std::ranges::count_if(before.substr(before.rfind('\n') + 1),
                                            [](char byte) { return !U8_IS_TRAIL(byte); });
  return fmt::format(
      "{}:{}: this file is not UTF-8{}; save it as UTF-8, or name its encoding, as in --encoding "
      "cp949 or --encoding windows-1252",
      std::ranges::count(before, '\n') + 1, column + 1,
      encoding.empty() ? "" : ", and not " + encoding + " either");
}

}  // namespace

std::optional<Character> first_character(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::size_t length = 0;
  UChar32 code = 0;
  U8_NEXT(bytes, length, text.size(), code);
  if (code < 0) return std::nullopt;
  return Character{static_cast<char32_t>(code), length};
}

std::u32string characters_of(std::string_view utf8) {
  std::u32string characters;
  characters.reserve(utf8.size());
  while (const auto next = first_character(utf8)) {
    characters += next->code;
    utf8.remove_prefix(next->length);
  }
  return characters;
}

void append_utf8(std::string& utf8, std::u32string_view characters) {
  for (const char32_t code : characters) {
    std::array<std::uint8_t, U8_MAX_LENGTH> bytes{};
    std::size_t length = 0;
    U8_APPEND_UNSAFE(bytes, length, code);
    for (std::size_t i = 0; i < length; ++i) utf8 += static_cast<char>(bytes[i]);
  }
}

std::string utf8_of(std::u32string_view characters) {
  std::string utf8;
  append_utf8(utf8, characters);
  return utf8;
}

bool is_utf8(std::string_view text) {
  while (const auto character = first_character(text)) text.remove_prefix(character->length);
  return text.empty();
}

bool has_utf16_bom(std::string_view text) {
  return text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
}

bool is_known_encoding(const std::string& name) {
  // ICU would take any other name for the path of a table to load.
  UErrorCode status = U_ZERO_ERROR;
  return ucnv_countAliases(name.c_str(), &status) > 0 && open_converter(name).isValid() != 0;
}

std::string parse_encoding(const std::string& name) {
  if (is_known_encoding(name)) return name;
  throw InputError(fmt::format(
      "unknown encoding {}; give one such as cp949, windows-1252, shift_jis, gbk or cp437",
      quote(name)));
}

const std::string& default_encoding() {
  return encoding_setting();
}

void set_default_encoding(const std::string& name) {
  encoding_setting() = name.empty() ? name : parse_encoding(name);
}

Decoded decode(std::string_view bytes, const std::string& encoding) {
  const Converted converted = convert(bytes, encoding);
  Decoded decoded{replace_all(converted.text, "\r\n", "\n")};
  // Classic Mac OS ends lines with a lone CR.
  if (decoded.text.find('\n') == std::string::npos) std::ranges::replace(decoded.text, '\r', '\n');
  if (converted.has_bad_bytes) decoded.fault = describe_bad_bytes(decoded.text, converted.encoding);
  return decoded;
}

std::string read_text_file(const fs::path& path, Bytes most) {
  Decoded decoded = decode(read_user_file(path, most));
  if (!decoded.fault.empty()) throw InputError(path.string() + ':' + decoded.fault);
  return std::move(decoded.text);
}

std::string decode_file_name(std::string_view bytes) {
  Converted name = convert(bytes, default_encoding());
  return name.has_bad_bytes ? printable(bytes) : std::move(name.text);
}

void normalise_data(const Fd& file, const ChunkSink& sink) {
  if (has_utf16_bom(read_start(file, 2))) {
    const Converted converted =
        convert(read_start(file, std::min(size_of(file), kMostDecoded + 1)), "");
    if (converted.has_bad_bytes)
      throw InputError("it starts with a UTF-16 mark but is not UTF-16; set binary: true");
    return sink(replace_all(converted.text, "\r\n", "\n"));
  }
  bool at_start = true;
  bool held_return = false;  // the next chunk decides whether it is half of a CRLF
  for_each_chunk(file, [&](std::string_view chunk) {
    if (at_start && chunk.starts_with(kUtf8Bom)) chunk.remove_prefix(kUtf8Bom.size());
    at_start = false;
    if (chunk.empty()) return;
    if (held_return && !chunk.starts_with('\n')) sink("\r");
    held_return = chunk.ends_with('\r');
    if (held_return) chunk.remove_suffix(1);
    if (chunk.find('\r') == std::string_view::npos) return sink(chunk);
    sink(replace_all(chunk, "\r\n", "\n"));
  });
  if (held_return) sink("\r");
}

}  // namespace judge

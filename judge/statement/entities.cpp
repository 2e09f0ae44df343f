// The character references that Markdown statements use.

#include <charconv>

#include "base/text.hpp"
#include "statement/html_writer.hpp"

namespace judge::statement::markup {
namespace {

std::string in_utf8(unsigned code) {
  if (code < 0x80) return {static_cast<char>(code)};
  const unsigned more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  std::string bytes(1, static_cast<char>((0xff80U >> more) | (code >> (6 * more))));
  for (unsigned i = more; i-- > 0;) bytes += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3f));
  return bytes;
}

}  // namespace

std::optional<std::string> character_of_entity(std::string_view name) {
  constexpr std::string_view kNamed =
      " amp=& lt=< gt=> quot=\" apos=' nbsp=\u00a0 thinsp=\u2009 ensp=\u2002 emsp=\u2003 le=≤ ge=≥ "
      "leq=≤ geq=≥ ne=≠ times=× divide=÷ minus=− plusmn=± middot=· sdot=⋅ deg=° infin=∞ sum=∑ "
      "radic=√ isin=∈ oplus=⊕ equiv=≡ asymp=≈ lfloor=⌊ rfloor=⌋ lceil=⌈ rceil=⌉ larr=← rarr=→ "
      "uarr=↑ darr=↓ harr=↔ rArr=⇒ hellip=… ndash=– mdash=— lsquo=‘ rsquo=’ ldquo=“ rdquo=” "
      "laquo=« raquo=» bull=• copy=© reg=® trade=™ euro=€ pound=£ sect=§ sup2=² sup3=³ frac12=½ "
      "alpha=α beta=β pi=π auml=ä ouml=ö uuml=ü aring=å eacute=é szlig=ß vert=| dollar=$ ";
  if (!name.starts_with('#')) {
    const std::size_t start = kNamed.find(' ' + std::string(name) + '=');
    if (start == std::string_view::npos) return std::nullopt;
    const std::string_view rest = kNamed.substr(start + name.size() + 2);
    return std::string(rest.substr(0, rest.find(' ')));
  }
  const bool is_hexadecimal = name.size() > 1 && lower_case(name[1]) == 'x';
  unsigned code = 0;
  std::from_chars(name.data() + (is_hexadecimal ? 2 : 1), name.data() + name.size(), code,
                  is_hexadecimal ? 16 : 10);
  const bool is_character = code > 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return in_utf8(is_character ? code : 0xfffd);
}

}  // namespace judge::statement::markup

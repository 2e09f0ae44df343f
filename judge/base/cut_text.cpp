#include "base/cut_text.hpp"

#include <algorithm>

#include <unicode/utf8.h>

#include "base/encoding.hpp"

namespace judge {

std::size_t character_start(std::string_view text, std::size_t place) {
  place = std::min(place, text.size());
  for (std::size_t back = 1; back < U8_MAX_LENGTH && back <= place; ++back) {
    const auto character = first_character(text.substr(place - back));
    if (character && character->length > back) return place - back;
  }
  return place;
}

std::string_view start_of_text(std::string_view text, std::size_t most) {
  return text.substr(0, character_start(text, most));
}

std::string_view from_whole_character(std::string_view text) {
  for (int i = 1; i < U8_MAX_LENGTH && !text.empty() && U8_IS_TRAIL(text[0]); ++i)
    text.remove_prefix(1);
  return text;
}

}  // namespace judge

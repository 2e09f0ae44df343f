#pragma once

#include <string>
#include <string_view>

#include "statement/html_writer.hpp"

namespace judge::statement::markup {

/// Outside code, drops the comments of HTML, which authors expect to stay unseen, and lengthens the
/// |-|-| under a table's head, which md4c 0.4 does not take.
[[nodiscard]] std::string tidy_markdown(std::string_view markdown);

/// CommonMark with tables and $maths$. Of HTML, only <br>, <sub>, <sup> and <img> are more than
/// text. Throws InputError beyond the limits.
void write_markdown(HtmlWriter& out, std::string_view markdown, bool has_maths_in_code);

}  // namespace judge::statement::markup

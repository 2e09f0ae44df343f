#include "language/driver_edits.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "language/lexer.hpp"

namespace judge::language {
namespace {

/// As long as the source, with each token in its place.
std::string code_alone(std::string_view source, const Language& language) {
  std::string code(source);
  std::ranges::replace_if(
      code, [](char byte) { return byte != '\n'; }, ' ');
  Lexer lexer(source, syntax_of(language.source_name), language.comments);
  while (const auto token = lexer.next()) {
    const std::string_view text = token->text;
    const auto place = code.begin() + (text.data() - source.data());
    if (token->kind != CodeToken::Kind::kString || std::ranges::none_of(text, is_space)) {
      std::ranges::copy(text, place);
    } else {
      place[0] = text.front();
      place[std::ssize(text) - 1] = text.back();
    }
  }
  return code;
}

std::string all_code(const Sources& sources, const Language& language) {
  std::string code;
  for (const auto& [name, text] : sources.files) {
    if (language.is_source(name) || language.is_header(name))
      code += code_alone(text, language) + '\n';
  }
  return code;
}

/// Whether it changed the source.
bool replace_matches(std::string& source, const Pattern& pattern, const std::string& replacement,
                     const Language& language) {
  const std::string code = code_alone(source, language);
  const auto in_source = [&](std::string_view part) {
    return source.substr(part.data() - code.data(), part.size());
  };
  std::string edited;
  std::size_t done = 0;
  for (const std::vector<std::string_view>& groups : pattern.match_whole(code)) {
    Variables values;
    for (const std::string_view group : groups)
      values.emplace('$' + std::to_string(values.size()), in_source(group));
    const std::string text = substitute(replacement, values);
    const auto lost = std::ranges::count(groups[0], '\n') - std::ranges::count(text, '\n');
    const std::size_t start = groups[0].data() - code.data();
    edited += source.substr(done, start - done) + text;
    edited.append(std::max(lost, 0L), '\n');
    done = start + groups[0].size();
  }
  edited += source.substr(done);
  source.swap(edited);
  return source != edited;
}

}  // namespace

void search_sources(const Sources& sources, const Driver& driver, const Language& language,
                    DriverTemplates& templates) {
  const std::string code = driver.finds.empty() ? "" : all_code(sources, language);
  for (const auto& [name, expression] : driver.finds) {
    std::vector<std::vector<std::string>> matches;
    std::set<std::string_view> seen;
    for (const auto& groups : Pattern(templates.fill(expression), driver.place).match_whole(code)) {
      if (seen.insert(groups[0]).second) matches.emplace_back(groups.begin(), groups.end());
    }
    templates.set_found(name, matches);
  }
}

void edit_sources(Sources& sources, const std::vector<SourceEdit>& edits, const Language& language,
                  const DriverTemplates& templates) {
  std::string code = edits.empty() ? "" : all_code(sources, language);
  const auto make = [&](const SourceEdit& edit, const Variables& item) {
    const auto pattern = [&](const std::string& text) {
      return Pattern(templates.fill(text, item), edit.place);
    };
    if (!edit.only_if.empty() && pattern(edit.only_if).match_whole(code).empty()) return;
    if (!edit.unless.empty() && !pattern(edit.unless).match_whole(code).empty()) return;
    bool has_changed = false;
    for (auto& [name, text] : sources.files) {
      if (name != sources.main_file && !(edit.everywhere && language.is_source(name))) continue;
      has_changed |=
          replace_matches(text, pattern(edit.match), templates.fill(edit.replace, item), language);
    }
    if (has_changed) code = all_code(sources, language);
  };
  for (const SourceEdit& edit : edits) {
    for (const Variables& item : edit.items) make(edit, item);
  }
}

}  // namespace judge::language

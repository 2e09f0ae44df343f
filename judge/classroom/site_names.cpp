#include <algorithm>
#include <cstdlib>
#include <map>
#include <tuple>

#include "base/text.hpp"
#include "classroom/layout.hpp"

namespace judge::classroom {
namespace {

bool is_whole_number(const std::string& text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

/// Takes the part at `id` to be the user's id.
std::optional<SiteName> read_canvas_name(const std::vector<std::string>& parts, std::size_t id) {
  if (id + 1 >= parts.size()) return std::nullopt;
  const bool is_anonymous = parts[id - 1] == "anon" && id <= 2;
  const bool is_upload = id + 2 < parts.size() && is_whole_number(parts[id + 1]);
  const bool is_page = parts[id + 1] == "text.html" || parts[id + 1] == "link.html";
  if (!(is_anonymous || is_whole_number(parts[id])) || !(is_upload || is_page)) return std::nullopt;
  const auto at = [&](std::size_t index) { return parts.begin() + static_cast<long>(index); };
  SiteName parsed{.id = parts[id],
                  .upload = is_upload ? parts[id + 1] : "",
                  .file = join({at(id + (is_upload ? 2 : 1)), parts.end()}, "_")};
  parsed.is_late =
      is_anonymous ? parts[0] == "LATE" : id > 1 && lower_case(parts[id - 1]) == "late";
  parsed.student = is_anonymous ? "anon " + parsed.id
                                : join({parts.begin(), at(id - (parsed.is_late ? 1 : 0))}, "_");
  return parsed;
}

using Readings = std::vector<SiteName>;

/// At most two: Canvas takes the underscores off a number within a name, but not off one at its
/// end.
Readings canvas_readings(const std::string& name) {
  const std::vector<std::string> parts = split(name, '_');
  for (std::size_t id = 1; id < parts.size(); ++id) {
    const auto first = read_canvas_name(parts, id);
    if (!first) continue;
    const bool is_marked = first->is_late || parts[id - 1] == "anon";
    const auto second = is_marked ? std::nullopt : read_canvas_name(parts, id + 1);
    return second ? Readings{*first, *second} : Readings{*first};
  }
  return {};
}

long length_difference(const SiteName& reading, const SiteName& example) {
  return std::abs(std::ssize(reading.id) - std::ssize(example.id)) +
         (reading.upload.empty()
              ? 0
              : std::abs(std::ssize(reading.upload) - std::ssize(example.upload)));
}

}  // namespace

std::optional<SiteName> parse_moodle_name(const std::string& name) {
  constexpr std::string_view kMark = "_assignsubmission_";
  const std::size_t mark = name.find(kMark);
  if (mark == std::string::npos) return std::nullopt;
  SiteName parsed{.student = name.substr(0, mark)};
  // The default team has no number.
  const std::size_t last = parsed.student.rfind('_');
  if (last != std::string::npos && is_whole_number(parsed.student.substr(last + 1))) {
    parsed.id = parsed.student.substr(last + 1);
    parsed.student.resize(last);
  }
  const std::size_t end_of_kind = name.find('_', mark + kMark.size());
  if (end_of_kind != std::string::npos) parsed.file = name.substr(end_of_kind + 1);
  return parsed;
}

std::vector<std::optional<SiteName>> parse_canvas_names(const std::vector<std::string>& names,
                                                        const std::set<std::string>& ids) {
  std::vector<Readings> all;
  std::optional<SiteName> example;
  std::map<std::string, std::size_t> uploads;
  for (const std::string& name : names) {
    const Readings& readings = all.emplace_back(canvas_readings(name));
    if (readings.empty()) continue;
    ++uploads[readings[0].id + '_' + readings[0].upload];
    if (readings.size() == 1 && !readings[0].upload.empty() && is_whole_number(readings[0].id))
      example = readings[0];
  }
  std::vector<std::optional<SiteName>> parsed;
  for (const Readings& readings : all) {
    if (readings.size() < 2) {
      parsed.push_back(readings.empty() ? std::nullopt : std::optional(readings[0]));
      continue;
    }
    const SiteName& early = readings[0];
    const SiteName& late = readings[1];
    // No two files have one upload's number, and one site's numbers are about as long.
    const auto fitness = [&](const SiteName& reading, bool is_possible, bool is_usual) {
      return std::tuple(ids.contains(reading.id), is_possible,
                        example ? -length_difference(reading, *example) : 0, is_usual);
    };
    const bool is_team_number =
        early.id.size() <= 2 && (late.upload.empty() || (late.upload.size() > early.id.size() &&
                                                         natural_less(late.id, late.upload)));
    const bool is_own_upload = uploads[early.id + '_' + early.upload] == 1;
    parsed.emplace_back(
        fitness(late, true, is_team_number) > fitness(early, is_own_upload, false) ? late : early);
  }
  return parsed;
}

std::optional<SiteName> parse_canvas_name(const std::string& name) {
  return parse_canvas_names({name}, {})[0];
}

}  // namespace judge::classroom

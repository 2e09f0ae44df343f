#include "classroom/layout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/names.hpp"
#include "classroom/site_names.hpp"

namespace judge {
namespace {

constexpr int kMostWrappers = 8;
constexpr std::size_t kMostDownloads = 12;
constexpr std::size_t kMostEntriesOfOneWork = 6;

/// A folder or an unpacked archive.
struct Level {
  std::string name;
  std::string shown_path;
  std::vector<Listed> entries;
  std::vector<std::string> left_out;
};

std::string own_name(const Listed& entry) {
  return entry.is_folder ? entry.name : stem_of(entry.name);
}

bool is_from_site(const Listed& entry) {
  return parse_moodle_name(entry.name) || (!entry.is_folder && parse_canvas_name(entry.name));
}

bool is_checkout(const Listed& entry) {
  std::error_code ignored;
  return entry.is_folder && fs::exists(fs::symlink_status(entry.path / ".git", ignored));
}

/// For each entry; all are empty unless it is a download from Canvas. Names such as
/// "hw_1_2_kim.py" fit too, but do not give each file a number of its own.
std::vector<std::optional<SiteName>> canvas_names(const std::vector<Listed>& entries,
                                                  const std::set<std::string>& ids) {
  std::vector<std::string> names;
  std::ranges::transform(entries, std::back_inserter(names), &Listed::name);
  std::vector<std::optional<SiteName>> all = parse_canvas_names(names, ids);
  std::map<std::string, std::string> students;
  std::set<std::string> uploads;
  std::size_t count = 0;
  bool has_one_name_each = true;
  for (const std::optional<SiteName>& parsed : all) {
    if (!parsed) continue;
    has_one_name_each &=
        students.emplace(parsed->id, parsed->student).first->second == parsed->student;
    uploads.insert(parsed->upload.empty() ? parsed->id + parsed->file : parsed->upload);
    ++count;
  }
  if (!has_one_name_each || 2 * count <= entries.size() || (uploads.size() == 1 && count > 1))
    std::ranges::fill(all, std::nullopt);
  return all;
}

/// What GitHub Classroom puts before each login: the assignment's name and a dash.
std::string classroom_prefix(const Level& level) {
  std::vector<std::string> names;
  for (const Listed& entry : level.entries) {
    if (entry.is_folder) names.push_back(entry.name);
  }
  const auto starts_all = [&](const std::string& prefix) {
    return !names.empty() && std::ranges::all_of(names, [&](const std::string& name) {
      return name.starts_with(prefix) && name.size() > prefix.size();
    });
  };
  constexpr std::string_view kEnd = "submissions";
  if (level.name.ends_with("-submissions")) {
    std::string prefix = level.name.substr(0, level.name.size() - kEnd.size());
    if (starts_all(prefix)) return prefix;
  }
  if (names.size() < 2 || std::ranges::none_of(level.entries, is_checkout)) return "";
  std::string prefix = names[0];
  do {
    prefix.pop_back();
    prefix.resize(prefix.rfind('-') + 1);
  } while (!prefix.empty() && !starts_all(prefix));
  return prefix;
}

bool is_download(const Level& level) {
  return std::ranges::any_of(canvas_names(level.entries, {}),
                             [](const auto& name) { return name.has_value(); }) ||
         std::ranges::any_of(level.entries, [](const Listed& entry) {
           return parse_moodle_name(entry.name).has_value();
         });
}

class Finder {
 public:
  Finder(Shelf& shelf, const LayoutHints& hints) : shelf_(shelf), hints_(hints) {}

  ClassFiles find(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    if (error)
      throw InputError(fmt::format("cannot read the class {}: {}", path.string(), error.message()));
    const Level top = unwrap(open({real, real.filename(), fs::is_directory(real)}, path));
    const bool is_by_problem =
        !top.entries.empty() && std::ranges::all_of(top.entries, [&](const Listed& entry) {
          return (entry.is_folder || is_packed(entry.name)) && is_problem(own_name(entry));
        });
    for (const Level& level : is_by_problem ? std::vector<Level>() : downloads_in(top))
      add_level(level, "");
    for (const Listed& entry : is_by_problem ? top.entries : std::vector<Listed>())
      add_level(unwrap(open(entry, fs::path(top.shown_path) / entry.name)), own_name(entry));
    std::ranges::stable_sort(found_.handins, natural_less, &Handin::name);
    return std::move(found_);
  }

 private:
  [[nodiscard]] Level open(const Listed& entry, const std::string& shown_path) {
    Level level{own_name(entry), shown_path};
    try {
      for (Listed& inner :
           shelf_.list(entry.is_folder ? entry.path : shelf_.unpack_class(entry.path))) {
        if (std::ranges::count(hints_.not_students, inner.path) > 0) continue;
        if (is_paperwork(inner)) {
          level.left_out.push_back(inner.name);
        } else {
          level.entries.push_back(std::move(inner));
        }
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format(
          "cannot read the class {}: {}{}", shown_path, error.what(),
          entry.is_folder ? "" : "; give a folder or a whole zip, tar, 7z or rar archive"));
    }
    return level;
  }

  [[nodiscard]] bool is_paperwork(const Listed& entry) const {
    if (entry.is_folder || is_from_site(entry) || is_packed(entry.name) ||
        shelf_.is_code(entry.name))
      return false;
    const std::string extension = lower_case(fs::path(entry.name).extension().native());
    return is_one_of(lower_case(stem_of(entry.name)),
                     "readme license makefile cmakelists index notes instructions statement "
                     "assignment roster grades") ||
           (!extension.empty() &&
            is_one_of(extension, ".csv .tsv .xls .xlsx .ods .json .xml .html .yaml .yml .md .log"));
  }

  [[nodiscard]] bool is_problem(const std::string& name) const {
    return std::ranges::any_of(hints_.problems, [&](const std::string& problem) {
      return lower_case(problem) == lower_case(name);
    });
  }

  /// Whether a lone folder is more likely one student's than a wrapper around many.
  [[nodiscard]] bool is_one_work(const Level& level) const {
    if (level.entries.size() > kMostEntriesOfOneWork || is_download(level)) return false;
    const auto is_part = [&](const Listed& entry) {
      return is_one_of(lower_case(own_name(entry)), "main solution src") ||
             (!entry.is_folder && is_problem(own_name(entry)));
    };
    return level.entries.empty() || std::ranges::any_of(level.entries, is_part) ||
           (level.entries.size() == 1 && shelf_.is_code(level.entries[0].name));
  }

  Level unwrap(Level level) {
    for (int depth = 0; depth < kMostWrappers && level.entries.size() == 1; ++depth) {
      const Listed& only = level.entries[0];
      if (!(only.is_folder || is_packed(only.name)) || is_from_site(only) || is_checkout(only) ||
          is_problem(own_name(only)))
        break;
      Level inner = open(only, fs::path(level.shown_path) / only.name);
      if (is_one_work(inner)) break;
      std::ranges::copy(level.left_out, std::back_inserter(inner.left_out));
      level = std::move(inner);
    }
    return level;
  }

  /// A few downloads side by side, as of a course's sections, or else the level itself.
  std::vector<Level> downloads_in(const Level& level) {
    std::vector<Level> downloads;
    for (const Listed& entry : level.entries) {
      if (level.entries.size() > kMostDownloads || is_from_site(entry) ||
          !(entry.is_folder || is_packed(entry.name)))
        return {level};
      try {
        downloads.push_back(open(entry, fs::path(level.shown_path) / entry.name));
      } catch (const InputError&) {
        // It is a student's own, and gets its reason later, unless the others are downloads.
        if (downloads.empty()) return {level};
        throw;
      }
      if (!is_download(downloads.back())) return {level};
    }
    std::ranges::copy(level.left_out, std::back_inserter(found_.left_out));
    return downloads;
  }

  /// With a `problem`, everything here was handed in for that one.
  void add_level(const Level& level, const std::string& problem) {
    const auto from_canvas = canvas_names(level.entries, hints_.site_ids);
    const std::string prefix = classroom_prefix(level);
    std::ranges::copy(level.left_out, std::back_inserter(found_.left_out));
    for (std::size_t i = 0; i < level.entries.size(); ++i) {
      const Listed& entry = level.entries[i];
      Item item{entry.path, entry.is_folder ? "" : entry.name,
                fs::path(level.shown_path) / entry.name};
      std::optional<SiteName> site = parse_moodle_name(entry.name);
      if (site) found_.layout = "moodle";
      if (!site && (site = from_canvas[i])) {
        found_.layout = "canvas";
        item.upload = site->upload;
      }
      Handin handin{.name = own_name(entry)};
      if (site) {
        handin = {.name = site->student, .site_id = site->id, .is_late = site->is_late};
        if (!site->file.empty()) item.name = site->file;
      } else if (entry.is_folder && !prefix.empty()) {
        found_.layout = "github-classroom";
        handin = {.name = entry.name.substr(prefix.size()), .label = entry.name};
      } else if (!entry.is_folder) {
        split_off_problem(handin, item);
      }
      // Moodle numbers a student anew for each assignment.
      if (!problem.empty() && found_.layout == "moodle" && is_unique(handin, level))
        handin.site_id.clear();
      if (!problem.empty()) item.name = item.name.empty() ? problem : problem + '/' + item.name;
      add(std::move(handin), std::move(item));
    }
  }

  static bool is_unique(const Handin& handin, const Level& level) {
    return std::ranges::none_of(level.entries, [&](const Listed& entry) {
      if (!entry.name.starts_with(handin.name)) return false;
      const auto other = parse_moodle_name(entry.name);
      return other && other->student == handin.name && other->id != handin.site_id;
    });
  }

  /// "kim_sum.py" is Kim's "sum.py".
  void split_off_problem(Handin& handin, Item& item) const {
    for (std::size_t cut = 1; cut < handin.name.size(); ++cut) {
      if (std::string_view("_-. ").find(handin.name[cut]) == std::string_view::npos) continue;
      if (is_problem(handin.name.substr(cut + 1))) {
        item.name.erase(0, cut + 1);
        return handin.name.resize(cut);
      }
      if (is_problem(handin.name.substr(0, cut))) {
        item.name.erase(cut, handin.name.size() - cut);
        handin.name.erase(0, cut + 1);
        return;
      }
    }
  }

  void add(Handin handin, Item item) {
    handin.key = handin.site_id + '/' + handin.name;
    const auto [known, is_new] = places_.emplace(handin.key, found_.handins.size());
    if (is_new) found_.handins.push_back(handin);
    found_.handins[known->second].is_late |= handin.is_late;
    found_.handins[known->second].items.push_back(std::move(item));
  }

  Shelf& shelf_;
  const LayoutHints& hints_;
  ClassFiles found_{.layout = "plain"};
  std::map<std::string, std::size_t> places_;
};

}  // namespace

ClassFiles find_handins(const fs::path& path, Shelf& shelf, const LayoutHints& hints) {
  return Finder(shelf, hints).find(path);
}

}  // namespace judge

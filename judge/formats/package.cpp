#include "formats/package.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/embedded_files.hpp"
#include "base/encoding.hpp"
#include "base/environment.hpp"
#include "base/extract.hpp"
#include "base/hash.hpp"
#include "base/store.hpp"
#include "base/text.hpp"

namespace judge::formats {

std::optional<Yaml> given(const Yaml& map, std::string_view key) {
  const auto value = map.is_null() ? std::nullopt : map.find(key);
  return value && value->is_null() ? std::nullopt : value;
}

std::optional<Yaml> inherited(const std::vector<Yaml>& maps, std::string_view key) {
  std::optional<Yaml> last;
  for (const Yaml& map : maps) {
    if (auto value = given(map, key)) last = std::move(value);
  }
  return last;
}

void refuse(const std::string& place, const std::string& feature, const std::string& fix) {
  throw InputError(fmt::format("{}: judge does not support {}{}{}", place, feature,
                               fix.empty() ? "" : "; ", fix));
}

void warn_of_unknown_keys(Problem& problem, const Yaml& map, std::string_view known) {
  if (map.is_null()) return;
  for (const auto& [key, value] : map.entries()) {
    if (is_one_of(key.text(), known)) continue;
    const std::vector<std::string> choices = split(known, ' ');
    const std::string* meant = closest(key.text(), choices);
    problem.warnings.push_back(fmt::format(
        "{}: the key {} is not part of the format, and has no effect{}", key.place(),
        quote(key.text()), meant != nullptr ? "; did you mean " + quote(*meant) + '?' : ""));
  }
}

void warn_on_error(Problem& problem, const std::function<void()>& read, const std::string& suffix) {
  try {
    read();
  } catch (const InputError& error) {
    const std::string warning = error.what() + suffix;
    if (std::ranges::count(problem.warnings, warning) == 0) problem.warnings.push_back(warning);
  }
}

void read_optional_program(Problem& problem, const std::function<void()>& read) {
  warn_on_error(problem, read, " (this program is left out)");
}

void make_pass_fail_without_points(Judging& judging) {
  if (std::ranges::count(judging.groups, 0.0, &Group::points) == std::ssize(judging.groups))
    make_pass_fail(judging);
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::vector<fs::path> paths;
  if (!is_folder(folder)) return paths;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    if (!is_junk(entry.path().filename())) paths.push_back(entry.path());
  }
  if (error) throw InputError(fmt::format("cannot read {}: {}", folder.string(), error.message()));
  std::ranges::sort(paths);
  return paths;
}

std::map<std::string, fs::path> files_below(const fs::path& folder) {
  std::map<std::string, fs::path> files;
  for (std::vector<fs::path> pending = list_folder(folder); !pending.empty();) {
    const fs::path path = std::move(pending.back());
    pending.pop_back();
    if (!is_folder(path)) {
      files[path.lexically_relative(folder)] = path;
    } else if (!fs::is_symlink(path)) {
      std::ranges::move(list_folder(path), std::back_inserter(pending));
    }
    if (files.size() > 3 * kMostTests) {
      throw InputError(fmt::format("{} holds more than {} files; name the problem's own folder",
                                   folder.string(), 3 * kMostTests));
    }
  }
  return files;
}

fs::path path_within(const fs::path& folder, const std::string& name, const std::string& place) {
  const fs::path relative = fs::path(replace_all(name, "\\", "/")).lexically_normal();
  if (name.empty() || relative.is_absolute() || is_within(relative, "..")) {
    throw InputError(
        fmt::format("{}: {} is no path inside the package; correct it", place, quote(name)));
  }
  return folder / relative;
}

fs::path package_path(const Problem& problem, const std::string& name, const std::string& place,
                      const fs::path& folder) {
  if (name.empty()) throw InputError(place + ": the path is empty; name a file of the package");
  return problem.origin.files->resolve(folder.empty() ? problem.origin.folder : folder,
                                       fs::path(replace_all(name, "\\", "/")).lexically_normal(),
                                       place);
}

fs::path existing_path(const Problem& problem, const std::string& name, const std::string& place,
                       const fs::path& folder) {
  fs::path path = package_path(problem, name, place, folder);
  if (!is_there(path))
    throw InputError(fmt::format("{}: {} is missing from the package; add it", place, quote(name)));
  return path;
}

fs::path add_made_file(ProgramSource& source, const fs::path& folder, const std::string& name,
                       const std::string& text) {
  fs::path path = fs::canonical(folder) / name;
  Surroundings surroundings = source.surroundings ? *source.surroundings : Surroundings();
  surroundings.made_files[path] = text;
  source.surroundings = std::make_shared<const Surroundings>(std::move(surroundings));
  return path;
}

Validator make_validator(ProgramSource source, bool accepts_with_zero) {
  const std::string name = source.path.stem();
  if (lower_case(source.path.extension().native()) != ".ctd")
    return {std::move(source), name, accepts_with_zero};
  std::ignore = open_user_file(source.path);
  source.companions = {source.path};
  source.language = "python";
  source.path = add_made_file(source, real_path(source.path).parent_path(), name + "_ctd.py",
                              read_runtime_file({}, "adapters/checktestdata.py"));
  return {std::move(source), name, false};
}

void add_test(Group& group, Test test, std::size_t& count) {
  if (++count > kMostTests)
    throw InputError(test.place + ": a problem can have at most 100,000 tests; use fewer");
  test.name = group.name + '/' + printable(test.name);
  group.add(std::move(test));
}

fs::path unpack_for(Problem& problem, const fs::path& archive) {
  if (!problem.origin.unpacked)
    problem.origin.unpacked = std::make_shared<Store>(cache_folder(), cache_size_limit());
  Store& store = *problem.origin.unpacked;
  Hasher hasher;
  hasher.add_field("archive").add_field(default_encoding());
  hasher.add_content(open_user_file(archive));
  const std::string key = hasher.finish_hex();
  if (const auto known = store.find_folder(key)) return *known;
  const TemporaryFolder scratch(store.scratch());
  const fs::path draft = scratch.path() / "content";
  fs::create_directory(draft);
  with_place("cannot unpack " + archive.string(), [&] { extract_archive(archive, draft); });
  return store.put_folder(key, draft);
}

}  // namespace judge::formats

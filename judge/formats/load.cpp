#include "formats/load.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/archive.hpp"
#include "base/text.hpp"
#include "formats/format.hpp"
#include "formats/lock_file.hpp"
#include "formats/package.hpp"

namespace judge::formats {
namespace {

struct Marker {
  const Format* format;
  std::string name;
};

/// The first of these that a folder has says its format.
std::vector<Marker> all_markers() {
  std::vector<Marker> markers;
  for (const auto names : {&Format::markers, &Format::weak_markers}) {
    for (const Format& format : formats()) {
      for (const std::string& name : split_words(format.*names)) markers.push_back({&format, name});
    }
  }
  return markers;
}

std::optional<Marker> find_marker(const fs::path& folder) {
  for (const Marker& marker : all_markers()) {
    if (is_there(folder / marker.name)) return marker;
  }
  return std::nullopt;
}

/// Our own file may have any name, even that of another format's.
bool is_in_our_format(const fs::path& file) {
  const Yaml root = load_yaml(file);
  return root.is_map() && (root.find("groups") || root.find("tests"));
}

void load_as(const Format& format, const fs::path& main_file, Problem& problem) {
  problem.origin.files->admit(main_file);
  problem.origin.format = format.name;
  if (format.name == "judge") {
    problem.origin.file = main_file;
  } else {
    problem.authoring.trusts_data = true;
    if (problem.origin.folder.empty()) problem.origin.folder = ".";
  }
  format.load(problem);
  problem.judging.compiles_like = problem.origin.format;
}

void load_folder(Problem& problem) {
  if (const auto marker = find_marker(problem.origin.folder)) {
    const fs::path file = problem.origin.files->admit(problem.origin.folder / marker->name);
    const bool is_ours =
        is_one_of(marker->name, "problem.yaml task.yaml") && is_in_our_format(file);
    return load_as(is_ours ? format_named("judge") : *marker->format, file, problem);
  }
  std::vector<fs::path> packages = list_folder(problem.origin.folder);
  std::erase_if(packages, [](const fs::path& path) { return !holds_package(path); });
  if (packages.size() == 1 && !problem.origin.archive.empty()) {
    problem.origin.folder = packages[0];
    return load_folder(problem);
  }
  if (!packages.empty()) {
    throw InputError(fmt::format("{} is not a problem but holds {}; name one, such as {}",
                                 problem.origin.folder.string(),
                                 count_of(packages.size(), "problem"), packages[0].string()));
  }
  load_as(format_named("pairs"), problem.origin.folder, problem);
  if (!problem.judging.groups.empty()) return;
  throw InputError(
      fmt::format("{} has no judge.yaml, no package of another judge and no pairs such as 1.in and "
                  "1.out; \"judge new\" starts a problem",
                  problem.origin.folder.string()));
}

void admit_test_files(PackageFiles& files, const Test& test) {
  for (const DataSource* source : {&test.input, test.answer ? &*test.answer : nullptr}) {
    if (const auto* file = std::get_if<DataFile>(source)) files.admit(file->path, test.place);
    if (const auto* call = std::get_if<GeneratorCall>(source); call != nullptr && call->input)
      files.admit(call->input->path, test.place);
  }
  for (const auto& file : test.settings.files) files.admit(file.second, test.place);
}

/// A loader finds most files by listing folders, and any of them may be a link.
void admit_named_files(Problem& problem) {
  PackageFiles& files = *problem.origin.files;
  if (const fs::path lock = recorded_lock_path(problem); is_there(lock)) files.admit(lock);
  for (const fs::path& statement : problem.origin.statements) files.admit(statement);
  for (const Group& group : problem.judging.groups) {
    for (const Test& test : group.tests) admit_test_files(files, test);
  }
  for (const ValidationSample& sample : problem.authoring.validation_samples) {
    admit_test_files(files, sample.test);
    if (const auto* file = sample.output ? std::get_if<DataFile>(&*sample.output) : nullptr)
      files.admit(file->path, sample.test.place);
  }
  for_each_program(problem, [&](ProgramSource& source) {
    source.package = problem.origin.files;
    source.is_reference = source.author == Author::kSetter && problem.authoring.reference &&
                          source.path == problem.authoring.reference->path;
    files.admit(source.path, source.place);
    for (const fs::path& companion : source.companions) files.admit(companion, source.place);
    for (const auto& file : files_below(source.path)) files.admit(file.second, source.place);
  });
}

/// Messages name the archive, and not the folder of the cache that it was unpacked into.
void load_archive(const fs::path& archive, Problem& problem) {
  problem.origin.archive = archive;
  problem.name = split(archive.filename().string(), '.')[0];
  problem.origin.folder = unpack_for(problem, archive);
  problem.origin.files = std::make_shared<PackageFiles>(problem.origin.folder, Reach::kOwnFiles);
  const std::string top = problem.origin.folder;
  const auto rename = [&](std::string& text) { text = replace_all(text, top, archive.string()); };
  for (auto inner = list_folder(top);
       inner.size() == 1 && is_folder(inner[0]) && !fs::is_symlink(inner[0]) &&
       !holds_package(problem.origin.folder);
       inner = list_folder(problem.origin.folder)) {
    problem.origin.folder = inner[0];
  }
  try {
    load_folder(problem);
    admit_named_files(problem);
  } catch (const InputError& error) {
    throw InputError(replace_all(error.what(), top, archive.string()));
  }
  std::ranges::for_each(problem.warnings, rename);
  for (Group& group : problem.judging.groups) {
    for (Test& test : group.tests) rename(test.place);
  }
  for_each_program(problem, [&](ProgramSource& source) { rename(source.place); });
}

bool is_yaml_name(const fs::path& file) {
  return is_one_of(lower_case(file.extension().string()), ".yaml .yml");
}

void load_file(const fs::path& file, Problem& problem) {
  const bool is_yaml = is_yaml_name(file);
  for (const Marker& marker : all_markers()) {
    if (file.filename() == marker.name && !(is_yaml && is_in_our_format(file)))
      return load_as(*marker.format, file, problem);
  }
  if (is_yaml) return load_as(format_named("judge"), file, problem);
  throw InputError(
      fmt::format("{} is not a problem; give a folder, a zip or tar archive or a YAML file, before "
                  "any submissions",
                  file.string()));
}

}  // namespace

bool holds_package(const fs::path& folder) {
  return find_marker(folder).has_value();
}

bool shares_its_folder(const fs::path& file) {
  const fs::path folder = file.parent_path() / ".";
  if (const auto marker = find_marker(folder)) return marker->name != file.filename();
  return std::ranges::any_of(list_folder(folder), [&](const fs::path& other) {
    try {
      return other.filename() != file.filename() && is_yaml_name(other) && is_in_our_format(other);
    } catch (const InputError&) {
      return false;
    }
  });
}

Problem load_problem(const fs::path& path, Reach reach) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  if (error)
    throw InputError(fmt::format("cannot read the problem {}: {}", path.string(), error.message()));
  const bool is_file = !is_folder(real);
  Problem problem{.name = (is_file ? real.parent_path() : real).filename(),
                  .origin = {.path = path, .folder = is_file ? path.parent_path() : path}};
  if (is_file && !is_yaml_name(path) && is_archive(path)) {
    load_archive(path, problem);
    return problem;
  }
  problem.origin.files = std::make_shared<PackageFiles>(problem.origin.folder, reach);
  if (is_file) {
    // The user named it, so it may be a link to anywhere.
    problem.origin.files->add_root(real);
    load_file(path, problem);
  } else {
    load_folder(problem);
  }
  admit_named_files(problem);
  return problem;
}

}  // namespace judge::formats

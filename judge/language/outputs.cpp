#include "language/outputs.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "base/archive.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/extract.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "language/collect.hpp"

namespace judge::language {
namespace {

using NameParts = std::vector<std::string>;

constexpr std::size_t kMostOutputFiles = 1000;

/// The words and the numbers of a name, but for those that only say "output" or "input".
NameParts parts_of_name(const std::string& name) {
  NameParts parts;
  const auto class_of = [](char byte) {
    return is_digit(byte) ? 1 : is_letter(byte) || static_cast<unsigned char>(byte) >= 0x80 ? 2 : 0;
  };
  for (auto start = name.begin(); start != name.end();) {
    const int kind = class_of(*start);
    const auto end =
        std::find_if(start, name.end(), [&](char byte) { return class_of(byte) != kind; });
    std::string part = lower_case(std::string(start, end));
    if (kind == 1) part.erase(0, std::min(part.find_first_not_of('0'), part.size() - 1));
    if (kind != 0 && !is_one_of(part, "out output outputs ans answer answers in input"))
      parts.push_back(std::move(part));
    start = end;
  }
  return parts;
}

/// How well a file's name fits a test's: the more of its end is shared, and then the less is left
/// over, the better. Nothing if it does not end in the test's own name.
std::optional<std::pair<long, long>> fit_of(const fs::path& file, const std::string& test) {
  const NameParts given = parts_of_name(file.parent_path() / file.stem());
  const NameParts whole = parts_of_name(test);
  const long shared =
      std::mismatch(given.rbegin(), given.rend(), whole.rbegin(), whole.rend()).first -
      given.rbegin();
  const long own = std::ssize(parts_of_name(test.substr(test.rfind('/') + 1)));
  if (shared < own || (shared == 0 && !given.empty())) return std::nullopt;
  return std::pair(shared, shared - std::ssize(given));
}

/// The tests that the file's name fits best, with that fit.
std::map<std::string, std::pair<long, long>> tests_of_file(const Judging& judging,
                                                           const fs::path& file) {
  std::map<std::string, std::pair<long, long>> best;
  if (!may_be_output(file)) return best;
  std::set<std::string> samples;
  for (const Group& group : judging.groups) {
    for (const Test& test : group.tests) {
      const auto fit = fit_of(file, test.name);
      if (!fit || (!best.empty() && *fit < best.begin()->second)) continue;
      if (!best.empty() && *fit > best.begin()->second) best.clear();
      best[test.name] = *fit;
      if (group.sample) samples.insert(test.name);
    }
  }
  // 1.out is for the first real test, though the first sample has that number too.
  const auto is_sample = [&](const auto& entry) { return samples.contains(entry.first); };
  if (!std::ranges::all_of(best, is_sample)) std::erase_if(best, is_sample);
  return best;
}

/// The file of each test that has one. Throws SourceFault.
std::map<std::string, fs::path> assign_outputs(const Judging& judging,
                                               const std::vector<fs::path>& files) {
  if (files.size() > kMostOutputFiles)
    throw SourceFault(fmt::format("it holds more than {} files", kMostOutputFiles));
  std::map<std::string, std::map<std::pair<long, long>, std::vector<std::string>>> by_fit;
  for (const fs::path& file : files) {
    for (const auto& [test, fit] : tests_of_file(judging, file)) by_fit[test][fit].push_back(file);
  }
  std::map<std::string, fs::path> assigned;
  for (const auto& [test, fits] : by_fit) {
    const std::vector<std::string>& best = fits.rbegin()->second;
    if (best.size() > 1) {
      throw SourceFault(fmt::format("{} and {} are both named as the output of {}; remove one",
                                    quote(best[0]), quote(best[1]), test));
    }
    assigned[test] = best[0];
  }
  const std::vector<Test>& last = judging.groups.back().tests;
  const bool is_only_test =
      last.size() == 1 && std::all_of(judging.groups.begin(), judging.groups.end() - 1,
                                      [](const Group& group) { return group.sample; });
  if (assigned.empty() && is_only_test && files.size() == 1) return {{last[0].name, files[0]}};
  if (assigned.empty()) {
    throw SourceFault(fmt::format("no file is named as the output of a test, such as {}",
                                  output_file_name(last[0].name)));
  }
  return assigned;
}

/// The folder that holds the submission's files, and their names there. Throws SourceFault.
std::pair<fs::path, std::vector<fs::path>> lay_out_outputs(const ProgramSource& source,
                                                           const fs::path& scratch) {
  fs::path path = source.path;
  if (source.surroundings && source.surroundings->made_files.contains(path)) {
    path = scratch / source.path.filename();
    write_all(create_file(path, 0600), source.surroundings->made_files.at(source.path),
              "an output");
  }
  if (is_folder(path)) return {path, list_program_files(path, source.author)};
  if (!is_archive(path)) return {path.parent_path(), {path.filename()}};
  const fs::path folder = scratch / ".unpacked";
  fs::create_directory(folder);
  try {
    const Damage damage = extract_archive(
        path, folder,
        {.is_lenient = true, .most_bytes = kGiB, .most_entries = 10 * kMostOutputFiles});
    if (!damage.empty())
      throw InputError(damage.begin()->first.filename().string() + ": " + damage.begin()->second);
  } catch (const InputError& error) {
    throw SourceFault(fmt::format("it cannot be unpacked ({})", error.what()));
  }
  return {folder, list_program_files(folder, Author::kContestant)};
}

/// A shell on Windows saves what a program prints with CRLF, or as UTF-16.
execute::Data import_output(const fs::path& file, Store& store) {
  try {
    const Fd opened = open_user_file(file);
    return {store, store.put([&](const ChunkSink& sink) { normalise_data(opened, sink); })};
  } catch (const InputError& error) {
    throw SourceFault(fmt::format("cannot read {}: {}", file.filename().string(), error.what()));
  }
}

}  // namespace

const Language& outputs_language() {
  static const Language language{.id = "output", .family = "output", .name = "Output files"};
  return language;
}

bool may_be_output(const fs::path& name) {
  const std::string extension = lower_case(name.extension().native());
  const std::string stem = lower_case(name.stem().native());
  const bool is_input = stem.find("input") != std::string::npos || stem.ends_with(".in");
  if (is_one_of(extension, ".out .output .ans .a .sol .res")) return true;
  return (extension.empty() || extension == ".txt") && !is_input;
}

bool names_a_test(const Judging& judging, const fs::path& name) {
  return !tests_of_file(judging, name).empty();
}

bool holds_outputs(const Judging& judging, const fs::path& path, const Languages& languages) {
  if (!judging.is_output_only()) return false;
  const auto is_source = [&](const fs::path& file) {
    return languages.by_extension(file) != nullptr;
  };
  if (!is_folder(path)) return !is_source(path);
  // People hand in the program beside its outputs.
  const std::vector<fs::path> files = list_program_files(path, Author::kContestant);
  return std::ranges::none_of(files, is_source) ||
         std::ranges::any_of(files,
                             [&](const fs::path& file) { return names_a_test(judging, file); });
}

std::string output_file_name(const std::string& test) {
  return replace_all(test, "/", "-") + ".out";
}

Compilation gather_outputs(const Judging& judging, const ProgramSource& source, Store& store) {
  try {
    if (!judging.is_output_only()) throw SourceFault("this problem takes a program, not outputs");
    const TemporaryFolder scratch(store.scratch());
    const auto [folder, files] = lay_out_outputs(source, scratch.path());
    Program program{.language = &outputs_language(), .file_name = "output", .shown_name = "output"};
    for (const auto& [test, file] : assign_outputs(judging, files))
      program.start.files[test] = import_output(folder / file, store);
    return {std::move(program)};
  } catch (const SourceFault& fault) {
    return {.log = fmt::format("{}: {}\n", source.path.string(), fault.what())};
  }
}

}  // namespace judge::language

#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/package_files.hpp"
#include "base/yaml.hpp"
#include "model/problem.hpp"

namespace judge::formats {

// What the loaders of all formats share.

inline constexpr std::size_t kMostTests = 100'000;

/// The value of a key, unless it or the whole map is left empty.
[[nodiscard]] std::optional<Yaml> given(const Yaml& map, std::string_view key);

/// The same from the last of these maps that has it.
[[nodiscard]] std::optional<Yaml> inherited(const std::vector<Yaml>& maps, std::string_view key);

/// Stops the loading at a feature that would change verdicts if it were ignored.
[[noreturn]] void refuse(const std::string& place, const std::string& feature,
                         const std::string& fix = "");

/// `known` has the keys, with spaces between them.
void warn_of_unknown_keys(Problem& problem, const Yaml& map, std::string_view known);

/// Calls `read` for a part of a package that changes no verdict, such as an example solution. Its
/// InputError becomes a warning, which ends in `suffix`.
void warn_on_error(Problem& problem, const std::function<void()>& read,
                   const std::string& suffix = "");

/// The same for a program, which is then left out.
void read_optional_program(Problem& problem, const std::function<void()>& read);

/// Makes a problem pass-fail if none of its groups has points.
void make_pass_fail_without_points(Judging& judging);

/// All but junk, in the order of their bytes. Nothing for a folder that is not there.
[[nodiscard]] std::vector<fs::path> list_folder(const fs::path& folder);

/// The files below a folder, by relative path. It follows no link to a folder.
[[nodiscard]] std::map<std::string, fs::path> files_below(const fs::path& folder);

/// A name for a file that is made in `folder`, such as a work folder. It must not lead out of it.
[[nodiscard]] fs::path path_within(const fs::path& folder, const std::string& name,
                                   const std::string& place);

/// A path that another judge's package names, as Windows may spell it. It starts at `folder`, or
/// else at the problem's.
[[nodiscard]] fs::path package_path(const Problem& problem, const std::string& name,
                                    const std::string& place, const fs::path& folder = {});

/// The same, and it must exist.
[[nodiscard]] fs::path existing_path(const Problem& problem, const std::string& name,
                                     const std::string& place, const fs::path& folder = {});

/// Adds a file that is built with the program as if it lay in `folder`. Returns its path.
fs::path add_made_file(ProgramSource& source, const fs::path& folder, const std::string& name,
                       const std::string& text);

/// A validator as it is, but a script of Checktestdata becomes our program that runs it.
[[nodiscard]] Validator make_validator(ProgramSource source, bool accepts_with_zero);

/// Adds a test to the group, under the group's name. `count` is how many the problem has so far.
void add_test(Group& group, Test test, std::size_t& count);

/// The folder in the cache that holds the archive's content, for as long as `problem` lives.
[[nodiscard]] fs::path unpack_for(Problem& problem, const fs::path& archive);

// A stray file lies in a package but is no part of it, such as a copy or an editor's backup.

/// What the names of one series have in common.
[[nodiscard]] std::string without_digits(std::string name);

/// Whether the file's name has only letters, digits and _ . + -, and starts with no dash.
[[nodiscard]] bool has_plain_name(const std::filesystem::path& file);

/// Whether it is named as people and file managers name copies: "1 copy.in", "1 (2).in",
/// "1.old.in".
[[nodiscard]] bool is_named_as_copy(const std::filesystem::path& file);

/// Whether an input with no answer is a stray file, and not a test that has lost its answer.
/// `paired` has the inputs that do have one.
[[nodiscard]] bool is_stray_input(const std::filesystem::path& input,
                                  const std::vector<std::filesystem::path>& paired);

/// Adds one warning for all these files, if there are any.
void warn_of_strays(Problem& problem, const std::vector<std::filesystem::path>& strays);

}  // namespace judge::formats

#pragma once

// A package format is a folder of formats/ that fills in a Format, and a line in formats().

#include <string>
#include <vector>

#include "base/file_writer.hpp"
#include "model/problem.hpp"

namespace judge::formats {

struct Export;

/// A test that is to be added to a package.
struct NewTest {
  std::string name;  // without its group's
  std::string input;
  std::string answer;
};

/// How a format is read, written and added to. What it cannot do is null.
struct Format {
  std::string name;  // Origin::format starts with it

  /// The files that only its packages have, with spaces between them.
  std::string markers;
  /// The same, but these count only if no format's `markers` are there.
  std::string weak_markers;
  /// Fills in a problem that has its folder and a default name.
  void (*load)(Problem&) = nullptr;

  /// Throws an InputError that names what this version of the format has no form for.
  void (*require_exportable)(const Problem&, const std::string& version) = nullptr;
  void (*write)(Export&, const std::string& version) = nullptr;

  /// The file or folder that adding a test changes.
  fs::path (*test_list)(const Problem&) = nullptr;
  /// Where the files of a group's new test go.
  fs::path (*test_folder)(const Problem&, const Group&) = nullptr;
  /// Returns the file that holds the input.
  fs::path (*save_test)(const Problem&, std::size_t group, const NewTest&,
                        FileTransaction&) = nullptr;
};

[[nodiscard]] Format judge_yaml_format();
[[nodiscard]] Format icpc_format();
[[nodiscard]] Format polygon_format();
[[nodiscard]] Format dmoj_format();
[[nodiscard]] Format library_checker_format();
[[nodiscard]] Format cms_format();
[[nodiscard]] Format tps_format();
[[nodiscard]] Format pairs_format();

/// In the order in which their markers are tried.
[[nodiscard]] const std::vector<Format>& formats();

/// By its name, which may be followed by a version as in Origin::format.
[[nodiscard]] const Format& format_named(const std::string& name);

/// Writes a file of the problem's package. No link below the problem's folder is followed.
void write_package_file(const Problem& problem, const fs::path& path, std::string_view content,
                        FileTransaction& transaction);

}  // namespace judge::formats

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/yaml.hpp"
#include "language/pattern.hpp"
#include "model/classify.hpp"
#include "model/problem.hpp"

// The entries of languages.yaml. docs/languages.md explains each key.

namespace judge::language {

struct Tool {
  std::vector<std::string> find;
  std::vector<std::string> probe;
  Pattern match;
  std::string path;
  std::string folder;
};

/// How a source names another file: `file` is formatted from each match.
struct FilePattern {
  Pattern match;
  std::string file;

  [[nodiscard]] std::vector<std::string> find_in(std::string_view text) const {
    return match.find_all(text, file);
  }
};

/// How a source names the modules that it loads when it runs.
struct Imports {
  Pattern match;
  std::vector<std::string> files;  // formatted from each match; a folder ends in a slash
  bool follow_python = false;      // in place of both; these start at the main file's folder

  [[nodiscard]] std::vector<std::string> find_in(std::string_view text) const;
};

/// A later edition of the language than the one in its commands.
struct NewerStandard {
  std::string option;                // takes the place of the one that starts with -std=
  Pattern is_missed_in;              // the compiler's errors
  std::vector<std::string> formats;  // of the packages whose own tools compile with it
};

/// Advice on a common mistake. A pattern that is not set always matches.
struct Hint {
  Pattern in_failure;
  Pattern in_source;
  std::string advice;
};

using Variables = std::map<std::string, std::string>;

/// A change to a program's text. Its patterns and its replacement are templates.
struct SourceEdit {
  std::string place;  // for errors
  std::string match;
  std::string replace;
  std::string only_if;
  std::string unless;
  bool everywhere = false;                    // and not only in the main file
  std::vector<Variables> items{Variables()};  // it is made once for each
};

/// How a search can watch a program's steps and comparisons.
enum class Tracing { kNone, kGcc, kPython };

/// How a language's programs, and its compiler, can start sooner.
struct QuickStartRecipe {
  bool has_warm_parent = false;
  std::vector<std::string> preload;  // modules that the parent may import
  std::vector<std::string> prepare;  // a command, once for each toolchain
  std::string before;                // the word of `run` that the options go before
  std::vector<std::string> options;
  std::vector<std::string> compile_options;
  Duration saving{};
};

struct Language {
  std::string id;
  std::string family;  // the language that it is like, or itself
  std::string name;
  std::string package;
  std::vector<std::string> extensions;
  std::vector<std::string> header_extensions;
  Pattern first_line;
  std::vector<std::string> scripts;
  std::map<std::string, Tool> tools;
  std::vector<std::string> mounts;
  std::string source_name;
  FilePattern source_name_if;
  bool named_by_class = false;
  Pattern entry;
  FilePattern includes;
  Imports imports;
  FilePattern module;  // the file that names a project, and the pattern for that name
  std::vector<std::string> comments{"//", "/* */"};
  Pattern encoding_declaration;
  std::vector<SourceEdit> edits;  // that work around the faults of its compiler
  std::vector<std::string> compile;
  std::vector<std::string> sanitize;
  std::string define;      // the compiler's option that defines the macro {name}
  std::string precompile;  // a header
  Tracing tracing = Tracing::kNone;
  // For a traced build. They leave the precompiled header as it is.
  std::vector<std::string> added_options;
  std::map<std::string, std::string> added_files;
  Pattern retry_if;
  std::vector<std::string> retry_compile;
  NewerStandard newer_standard;
  std::vector<std::string> keep{"main"};
  Duration compile_time = std::chrono::seconds(30);
  Bytes compile_memory = 2 * kGiB;
  std::vector<std::string> run;
  std::vector<std::string> dry_run;  // options that make `run` load the program and not start it
  QuickStartRecipe quick_start;
  std::vector<std::string> environment;
  bool may_fork = false;
  Allowance allowance;
  FailureSigns signs;
  std::vector<Hint> hints;
  std::string sample;
  std::vector<Yaml> driver_keys;  // each "driver" that was given, in order

  [[nodiscard]] bool is(const std::string& other_id) const {
    return other_id == id || other_id == family;
  }
  [[nodiscard]] bool is_any_of(const std::vector<std::string>& ids) const;
  [[nodiscard]] bool is_source(const std::filesystem::path& file) const;
  [[nodiscard]] bool is_header(const std::filesystem::path& file) const;
};

/// The built-in languages, with the additions and changes in the user's languages.yaml.
class Languages {
 public:
  /// `config_folder` may be empty or missing. Throws InputError.
  explicit Languages(std::filesystem::path config_folder);

  /// An extension such as "py" will do too. Throws InputError, which does not name a place.
  [[nodiscard]] const Language& by_id(const std::string& id) const;

  /// Null if no language has the file's extension.
  [[nodiscard]] const Language* by_extension(const std::filesystem::path& file) const;

  [[nodiscard]] const std::vector<Language>& all() const { return languages_; }
  [[nodiscard]] std::vector<std::string> ids() const;
  [[nodiscard]] const std::filesystem::path& config_folder() const { return config_folder_; }

 private:
  std::filesystem::path config_folder_;
  std::vector<Language> languages_;  // the first with an extension gets it
};

}  // namespace judge::language

#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "execute/executor.hpp"
#include "language/toolchain.hpp"
#include "statement/files.hpp"

namespace judge::typeset {

enum class Tool { kTypst, kNode, kPoppler };

/// A tool or a font is not installed. The message says how to get it.
class MissingTool : public JudgeError {
 public:
  MissingTool(std::string what_is_missing, std::string install_command);

  std::string detail;
  std::string fix;  // a command
};

using WorkFiles = std::map<std::string, execute::Data>;

/// Runs the programs that set pages and convert figures. They read what setters wrote, so they run
/// in the sandbox, and see only the files that they are given. Thread-safe.
class Tools {
 public:
  /// Converted figures lie in `scratch` for as long as this lives.
  Tools(execute::Executor& executor, const fs::path& scratch)
      : executor_(executor), folder_(scratch) {}

  /// Its path. Throws MissingTool, as all else here does.
  std::string require(Tool tool);

  execute::Outcome run(Tool tool, const std::vector<std::string>& arguments, WorkFiles files,
                       std::vector<std::string> output_files = {});

  /// Compiles main.typ of `files` into `output`.
  execute::Outcome run_typst(WorkFiles files, const std::string& output,
                             const std::vector<std::string>& options = {});

  /// Throws MissingTool unless the installed fonts have all the characters of `text`.
  void require_fonts(std::string_view text);

  // These throw an InputError for a file that is damaged.
  /// The first page of a PDF.
  [[nodiscard]] fs::path as_svg(const fs::path& pdf);
  /// A picture in any format, or the first page of a PDF.
  [[nodiscard]] fs::path as_png(const fs::path& picture);
  /// A picture of each page.
  [[nodiscard]] std::vector<fs::path> pages_of(const fs::path& pdf);

 private:
  const language::Toolchain& toolchain_of(Tool tool);
  /// Saves the files that a conversion wrote under the original's name.
  std::vector<fs::path> keep(const fs::path& original, const execute::Outcome& outcome);

  execute::Executor& executor_;
  TemporaryFolder folder_;
  language::Toolchains toolchains_;
};

/// Shows a figure in PDF as an SVG. Where that fails it stays a download, and a warning says why.
[[nodiscard]] statement::markup::PdfViewer viewer_of_pdfs(Tools& tools,
                                                          std::vector<std::string>& warnings);

/// The content of a figure. Throws InputError beyond 64 MiB.
[[nodiscard]] std::string read_figure(const fs::path& file);

}  // namespace judge::typeset

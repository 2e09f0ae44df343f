#pragma once

// What the writers of all formats share for statements.

#include <map>
#include <span>
#include <string>
#include <vector>

#include "formats/export.hpp"
#include "statement/latex_writer.hpp"
#include "statement/statement.hpp"

namespace judge::formats {

/// The statement in one language.
struct Translation {
  enum class Markup { kOther, kMarkdown, kLatex, kOlymp, kPdf };

  std::string code;           // two letters
  statement::Statement read;  // without its title
  std::string title;
  /// kOther also for what only makes sense in its own package, such as a Library Checker's task.
  Markup markup = Markup::kOther;
  std::string text;  // of its file, with the package's constants filled in
};

/// The one to prefer comes first. Warns of missing figures.
[[nodiscard]] std::vector<Translation> read_translations(Export& job);

/// Copies what it includes and shows, so that it finds them from `folder` as it did at home.
void copy_statement_files(const Export& job, const Translation& translation,
                          const fs::path& folder);

/// Some of its blocks in LaTeX. Their pictures are copied into each of `folders`.
[[nodiscard]] std::string convert_to_latex(Export& job, std::span<const statement::Node> blocks,
                                           statement::LatexDialect dialect,
                                           const std::vector<fs::path>& folders);

/// As problem.LANGUAGE.tex, or .md if `takes_markdown`. Returns the title in each language.
std::map<std::string, std::string> write_icpc_statements(Export& job, const fs::path& folder,
                                                         bool takes_markdown);

/// In the markup that they have. Returns whether there is any.
bool copy_statements(Export& job, const fs::path& folder);

}  // namespace judge::formats

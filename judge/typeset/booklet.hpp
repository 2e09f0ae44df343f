#pragma once

#include <string>
#include <utility>
#include <vector>

#include "evaluate/prepare.hpp"
#include "statement/node.hpp"
#include "typeset/tools.hpp"

namespace judge::typeset {

/// A name, and its value.
using Facts = std::vector<std::pair<std::string, std::string>>;

/// One problem, as contestants get it.
struct Sheet {
  std::string label;  // empty outside a booklet
  std::string title;
  std::string language;
  Facts facts;           // the limits of time and memory come first
  statement::Node body;  // with the samples
  Facts credits;
  fs::path pdf;  // the whole statement, if that is all there is
  std::size_t samples = 0;
  std::vector<std::string> missing_figures;
  std::vector<std::string> warnings;
};

/// What is printed: one statement, or with a title a booklet that has a title page.
struct Booklet {
  std::string title;
  Facts facts;
  std::vector<Sheet> sheets;
  bool shows_credits = false;
  std::string paper = "a4";  // or us-letter
};

/// Makes only the samples, unless the time limit must be measured.
[[nodiscard]] evaluate::PreparedProblem prepare_samples(Problem& problem,
                                                        evaluate::Context& context);

/// `language` picks a translation; it may be empty. Throws InputError if the text cannot be read.
[[nodiscard]] Sheet make_sheet(const Problem& problem, const evaluate::PreparedProblem& prepared,
                               const std::string& language, evaluate::Context& context);

/// "Problem A. Title".
[[nodiscard]] std::string heading_of(const Sheet& sheet);

/// One file that loads nothing. It takes a tool only for what is in PDF.
[[nodiscard]] std::string write_html(Booklet booklet, Tools& tools);

/// Throws MissingTool, and InputError for a figure or a formula that cannot be printed.
[[nodiscard]] std::string write_pdf(const Booklet& booklet, Tools& tools);

}  // namespace judge::typeset

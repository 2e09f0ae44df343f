#include "formats/icpc/credits.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/package.hpp"

namespace judge::formats {
namespace {

constexpr std::string_view kLicenseLine = "License: ";

/// A person or a source is text or a map with a `name`, and there may be a list of them.
std::string names_in(const Yaml& node) {
  std::vector<std::string> names;
  for (const Yaml& item : node.is_list() ? node.items() : std::vector{node})
    names.push_back((item.is_map() ? item.at("name") : item).text());
  return join(names, ", ");
}

/// The format's word for a licence such as "CC-BY-SA-4.0"; empty if it has none.
std::string icpc_license(const std::string& license) {
  std::vector<std::string> words = split_words(replace_all(lower_case(license), "-", " "));
  if (words.size() > 1 && is_digit(words.back()[0])) words.pop_back();
  const std::string name = replace_all(join(words, " "), "by sa", "by-sa");
  return is_one_of(replace_all(name, " ", "_"),
                   "unknown public_domain cc0 cc_by cc_by-sa educational permission")
             ? name
             : "";
}

}  // namespace

Credits read_icpc_credits(const Yaml& root, const Problem& problem) {
  Credits credits;
  std::optional<Yaml> authors = given(root, "author");
  if (const auto all = given(root, "credits"))
    authors = all->is_map() ? given(*all, "authors") : all;
  if (authors) credits.author = names_in(*authors);
  if (const auto source = given(root, "source")) credits.source = names_in(*source);
  if (const auto license = given(root, "license"); license && license->text() != "unknown")
    credits.license = license->text();
  if (const fs::path file = problem.origin.folder / "LICENSE";
      is_there(file) && !is_folder(file) && problem.origin.files->contains(file)) {
    const std::string text = decode(read_user_file(problem.origin.files->admit(file), kMiB)).text;
    if (text.starts_with(kLicenseLine)) credits.license = trim(text.substr(kLicenseLine.size()));
  }
  return credits;
}

void write_icpc_credits(Export& job, bool is_legacy, Document& root) {
  const Credits& credits = job.problem.credits;
  if (is_legacy && !credits.author.empty()) root["author"] = credits.author;
  for (const std::string& name : split(is_legacy ? "" : credits.author, ',')) {
    if (!trim(name).empty()) root["credits"]["authors"].push_back(trim(name));
  }
  if (!credits.source.empty()) root["source"] = credits.source;
  if (credits.license.empty()) return;
  std::string word = icpc_license(credits.license);
  if (word.empty()) {
    job.warnings.push_back(
        fmt::format("problem.yaml has no word for the licence {}, so only LICENSE states it",
                    quote(credits.license)));
  } else if (credits.author.empty() && credits.source.empty() && word != "public domain" &&
             word != "unknown") {
    job.warnings.emplace_back(
        "a licence needs an owner in this format, so only LICENSE states it; add \"author\"");
    word.clear();
  }
  if (!word.empty()) root["license"] = word;
  if (word != credits.license)
    job.draft.write("LICENSE", fmt::format("{}{}\n", kLicenseLine, credits.license));
}

}  // namespace judge::formats

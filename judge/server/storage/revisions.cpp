#include "server/storage/revisions.hpp"

#include "server/queue/documents.hpp"

namespace judge::server {
namespace {

/// Wherever a kind of problem keeps them, a program's loaded sources name their language.
void add_program_languages(const Json& node, LanguageSet& languages) {
  if (!node.is_structured()) return;
  if (node.contains("sources") && node["sources"].contains("language"))
    languages.insert(node["sources"]["language"].get<std::string>());
  for (const Json& child : node) add_program_languages(child, languages);
}

RevisionOutline outline_in(const Json& problem) {
  RevisionOutline outline;
  add_program_languages(problem.at("judging"), outline.languages);
  outline.languages.erase("");
  problem.at("judging").at("languages").get_to(outline.allowed);
  const auto hash_in = [](const Json& blob) {
    return blob.is_null() ? "" : blob.value("hash", "");
  };
  const Json& groups = problem.at("judging").at("groups");
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const Json& tests = groups[group].at("tests");
    for (std::size_t i = 0; i < tests.size(); ++i) {
      const Json& data = problem.at("tests").at(group).at(i);
      if (tests[i].at("name").is_string())
        outline.tests[tests[i]["name"]] = {hash_in(data.at("input")), hash_in(data.at("answer"))};
    }
  }
  return outline;
}

}  // namespace

std::shared_ptr<const RevisionOutline> Revisions::outline_of(const std::string& revision) {
  try {
    return outlines_.get(revision, [&] {
      std::string hash = revision;
      database_.read("SELECT converted FROM converted_revisions WHERE original = ?", {revision},
                     [&](const SqlRow& row) { hash = row.text(0); });
      return std::make_shared<const RevisionOutline>(
          outline_in(Json::parse(read_whole(blobs_.open(hash))).at("problem")));
    });
  } catch (const std::exception&) {
    return std::make_shared<const RevisionOutline>();
  }
}

}  // namespace judge::server

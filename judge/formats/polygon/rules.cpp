#include <algorithm>
#include <map>
#include <set>

#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/package.hpp"
#include "formats/polygon/load.hpp"

namespace judge::formats {
namespace {

/// The prefixes of Polygon's types, and our languages for them.
const std::multimap<std::string, std::string> kSourceFamilies{
    {"cpp.", "cpp"},  {"c.", "c"},          {"python.", "python"}, {"python.", "python2"},
    {"java", "java"}, {"kotlin", "kotlin"}, {"pas.", "pascal"},    {"csharp.", "csharp"},
    {"rust", "rust"}, {"go", "go"},         {"js.", "javascript"}};

bool is_for_family(const PolygonResource& resource, const std::string& prefix) {
  return std::ranges::any_of(split_words(substitute(resource.types, {{";", " "}, {",", " "}})),
                             [&](const std::string& type) {
                               return type.starts_with(prefix) || (type + '.') == prefix ||
                                      type == prefix.substr(0, prefix.find('.')) + '*';
                             });
}

class GroupOrder {
 public:
  explicit GroupOrder(const std::vector<PolygonGroup>& all) : all_(all) {}

  /// Returns the indices that stand for it: its own, or with no tests those of its dependencies.
  std::set<std::size_t> add(const PolygonGroup& entry, std::size_t depth) {
    if (const auto known = added_.find(&entry); known != added_.end()) return known->second;
    if (depth > std::min<std::size_t>(all_.size(), 1000))
      throw InputError(entry.place +
                       ": the groups depend on each other in a circle; remove a dependency");
    std::set<std::size_t> needs;
    for (const std::string& key : entry.dependencies) {
      const auto found = std::ranges::find(all_, key, &PolygonGroup::key);
      if (found != all_.end()) needs.merge(add(*found, depth + 1));
    }
    if (entry.group.tests.empty()) return added_[&entry] = needs;
    ordered.emplace_back(entry.group).needs.assign(needs.begin(), needs.end());
    return added_[&entry] = {ordered.size() - 1};
  }

  std::vector<Group> ordered;

 private:
  const std::vector<PolygonGroup>& all_;
  std::map<const PolygonGroup*, std::set<std::size_t>> added_;
};

}  // namespace

std::optional<Verdicts> polygon_verdicts(const std::string& tag) {
  if (is_one_of(tag, "main accepted")) return {{Verdict::kAC}};
  if (is_one_of(tag, "wrong-answer presentation-error")) return {{Verdict::kWA, Verdict::kPC}};
  if (tag == "time-limit-exceeded") return {{Verdict::kTLE}};
  if (tag == "memory-limit-exceeded") return {{Verdict::kMLE}};
  if (tag == "time-limit-exceeded-or-accepted") return {{Verdict::kAC, Verdict::kTLE}};
  if (tag == "time-limit-exceeded-or-memory-limit-exceeded")
    return {{Verdict::kTLE, Verdict::kMLE}};
  if (tag == "rejected")
    return {
        {Verdict::kWA, Verdict::kPC, Verdict::kTLE, Verdict::kMLE, Verdict::kOLE, Verdict::kRE}};
  if (tag == "failed") return {{Verdict::kJE, Verdict::kRE}};
  return std::nullopt;
}

std::string polygon_author(const Problem& problem) {
  for (const fs::path& statement : problem.origin.statements) {
    const fs::path file = statement.parent_path() / "problem-properties.json";
    if (!is_there(file)) continue;
    auto properties = nlohmann::json::parse(
        read_text_file(problem.origin.files->admit(file), 16 * kMiB), nullptr, false);
    if (properties.is_object() && properties["authorName"].is_string())
      return properties["authorName"];
  }
  return "";
}

std::vector<Inclusion> polygon_inclusions(const std::vector<PolygonResource>& resources) {
  std::map<std::string, std::map<std::string, std::string>> by_language;
  for (const PolygonResource& resource : resources) {
    const bool is_for_all = resource.types.empty() || is_one_of(resource.types, "* *.*");
    if (is_for_all)
      by_language[resource.is_for_run ? Inclusion::kDefault : Inclusion::kByExtension]
                 [resource.name] = resource.text;
    for (const auto& [prefix, language] : kSourceFamilies) {
      if (is_for_family(resource, prefix)) by_language[language][resource.name] = resource.text;
    }
  }
  const auto shared = by_language.find(Inclusion::kDefault);
  std::vector<Inclusion> included;
  for (const auto& [language, files] : by_language) {
    included.push_back({language, files});
    if (shared != by_language.end() && language != Inclusion::kByExtension)
      included.back().files.insert(shared->second.begin(), shared->second.end());
  }
  return included;
}

std::vector<Group> order_polygon_groups(const std::vector<PolygonGroup>& groups) {
  GroupOrder order(groups);
  for (const PolygonGroup& entry : groups) order.add(entry, 0);
  return std::move(order.ordered);
}

}  // namespace judge::formats

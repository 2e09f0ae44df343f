#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/dmoj/load.hpp"
#include "formats/package.hpp"
#include "language/pattern.hpp"

namespace judge::formats {
namespace {

using Json = nlohmann::json;

/// One of Python's expressions, with the groups `batch` and `case`.
class NamePattern {
 public:
  NamePattern(const std::optional<Yaml>& format, const Yaml& root, const std::string& word) {
    // As DMOJ does it: a name that starts with the word or has it as an extension, and ends in one
    // or two numbers.
    const std::string usual = fmt::format(
        R"(^(?=.*?\.{0}|{0}).*?(?:(?:^|\W)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*$)", word);
    const std::string text = format ? format->text() : usual;
    pattern_ = language::Pattern("(?i)^(?:" + replace_all(text, "(?P<", "(?<") + ')', root.place());
    try {
      std::ignore = pattern_.is_in("");  // which compiles it
    } catch (const InputError&) {
      refuse(format.value_or(root).place(), "the expression " + quote(text), "list the test_cases");
    }
    if (text.find("(?P<case>") == std::string::npos)
      format.value_or(root).fail("the expression needs a group (?P<case>...)");
  }

  /// The batch, which may be empty, and the case.
  [[nodiscard]] std::optional<std::pair<std::string, std::string>> match(
      const std::string& name) const {
    const std::vector<std::string> found = pattern_.find_all(name, "$+{batch}\n$+{case}");
    if (found.empty()) return std::nullopt;
    std::vector<std::string> groups = split(found[0], '\n');
    for (std::string& text : groups) {
      while (text.size() > 1 && text[0] == '0') text.erase(0, 1);
    }
    return std::pair(groups[0], groups[1]);
  }

 private:
  language::Pattern pattern_;
};

/// Words come before numbers.
struct PositionOrder {
  bool operator()(const std::string& left, const std::string& right) const {
    const auto rank = [](const std::string& text) {
      return std::ranges::all_of(text, is_digit) ? text.size() : 0;
    };
    return std::pair(rank(left), left) < std::pair(rank(right), right);
  }
};

/// The names that could be a case's input, and those that could be its answer.
using Candidates = std::array<std::vector<std::string>, 2>;
constexpr std::array kCaseKeys{"in", "out"};

struct Batch {
  bool is_real = false;  // else a case on its own
  std::map<std::string, Candidates, PositionOrder> cases;
};

using Batches = std::map<std::string, Batch, PositionOrder>;

/// By their names without digits.
std::map<std::string, std::size_t> count_paired_names(const Batches& batches) {
  std::map<std::string, std::size_t> paired;
  for (const auto& batch : batches) {
    for (const auto& [number, names] : batch.second.cases) {
      if (names[0].empty() || names[1].empty()) continue;
      for (const auto& kind : names) {
        for (const std::string& name : kind) ++paired[without_digits(name)];
      }
    }
  }
  return paired;
}

/// Leaves each case one name of each kind at most, and drops a case that is only an odd file.
void drop_strays(Batches& batches, std::vector<std::string>& strays) {
  std::map<std::string, std::size_t> paired = count_paired_names(batches);
  const bool has_pairs = !paired.empty();
  const auto is_likelier = [&](const std::string& left, const std::string& right) {
    return std::pair(paired[without_digits(left)], right.size()) >
           std::pair(paired[without_digits(right)], left.size());
  };
  for (auto& batch : batches) {
    for (auto& entry : batch.second.cases) {
      for (std::vector<std::string>& kind : entry.second) {
        std::ranges::stable_sort(kind, is_likelier);
        const bool is_usual = !kind.empty() && (!has_pairs || paired[without_digits(kind[0])] > 0);
        for (; kind.size() > (is_usual ? 1U : 0U); kind.pop_back()) strays.push_back(kind.back());
      }
    }
    std::erase_if(batch.second.cases,
                  [](const auto& entry) { return entry.second == Candidates(); });
  }
  std::erase_if(batches, [](const auto& batch) { return batch.second.cases.empty(); });
}

Json case_of(const Candidates& names) {
  Json item;
  for (std::size_t kind = 0; kind < names.size(); ++kind)
    item[kCaseKeys[kind]] = names[kind].empty() ? Json() : Json(names[kind][0]);
  return item;
}

/// A copy whose errors point at `origin`, since the user never sees the document that we made.
Yaml placed_at(const Yaml& made, const Yaml& origin) {
  auto copy = std::make_shared<Yaml::Data>(made.node());
  copy->file = origin.node().file;
  copy->line = origin.node().line;
  copy->column = origin.node().column;
  for (Yaml& item : copy->items) item = placed_at(item, origin);
  for (Yaml::Entry& entry : copy->entries) entry.value = placed_at(entry.value, origin);
  return Yaml(copy);
}

}  // namespace

Yaml match_dmoj_cases(const Yaml& root, const std::vector<std::string>& names,
                      std::vector<std::string>& strays) {
  const Yaml settings = dmoj_setting({root}, "test_cases").value_or(parse_yaml("", ""));
  Batches batches;
  for (std::size_t kind = 0; kind < kCaseKeys.size(); ++kind) {
    const NamePattern pattern(given(settings, kind == 0 ? "input_format" : "output_format"), root,
                              kCaseKeys[kind]);
    for (const std::string& name : names) {
      const auto position = pattern.match(name);
      if (!position) continue;
      Batch& batch = batches[position->first.empty() ? position->second : position->first];
      batch.is_real |= !position->first.empty();
      batch.cases[position->second][kind].push_back(name);
    }
  }
  drop_strays(batches, strays);
  const auto points = given(settings, "case_points");
  if (points && points->items().size() < batches.size())
    points->fail(
        fmt::format("the archive has {} cases or batches; give points for each", batches.size()));
  Json list = Json::array();
  for (const auto& [number, batch] : batches) {
    Json item = batch.is_real ? Json::object() : case_of(batch.cases.begin()->second);
    for (const auto& each : batch.cases) {
      if (batch.is_real) item["batched"].push_back(case_of(each.second));
    }
    if (points) item["points"] = points->items()[list.size()].number(0, 1e9);
    list.push_back(std::move(item));
  }
  const Yaml archive = root.at("archive");
  const std::string text = list.dump(-1, ' ', false, Json::error_handler_t::replace);
  return placed_at(parse_yaml(text, archive.place() + ": the cases found in it"), archive);
}

}  // namespace judge::formats

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "formats/format.hpp"
#include "formats/package.hpp"

namespace judge::formats {
namespace {

enum class Role { kNone, kInput, kAnswer };

/// What a file's path says that it is, and the path without the words that say so.
struct PathRole {
  Role role = Role::kNone;
  std::string key;
};

Role role_of_word(const std::string& word, bool is_extension) {
  const std::string lower = lower_case(word);
  if (is_one_of(lower, "in input inputs inp")) return Role::kInput;
  const bool is_answer = is_one_of(lower, "out output outputs ans answer answers expected") ||
                         (is_extension && is_one_of(lower, "a sol ok"));
  return is_answer ? Role::kAnswer : Role::kNone;
}

/// As Input does in testInput.
bool starts_word(const std::string& name, std::size_t at) {
  return lower_case(name[at]) != name[at] && lower_case(name[at - 1]) == name[at - 1];
}

/// Takes the last word that tells a role out of a name, with the mark that sets it off.
Role take_role(std::string& name) {
  for (std::size_t end = name.size(); end > 0; --end) {
    std::size_t start = end;
    while (start > 0 && is_letter(name[start - 1]) && (start == end || !starts_word(name, start)))
      --start;
    const Role role = role_of_word(name.substr(start, end - start),
                                   end == name.size() && start > 0 && name[start - 1] == '.');
    if (role == Role::kNone) {
      end = std::min(start + 1, end);
      continue;
    }
    const auto is_mark = [&](std::size_t at) {
      return at < name.size() && std::string_view("._- ").find(name[at]) != std::string_view::npos;
    };
    if (start > 0 && is_mark(start - 1)) {
      --start;
    } else if (is_mark(end)) {
      ++end;
    }
    name.erase(start, end - start);
    return role;
  }
  return Role::kNone;
}

PathRole role_of_path(const fs::path& relative) {
  std::string name = relative.filename();
  if (lower_case(relative.extension().string()) == ".txt") name = relative.stem();
  // Programs such as read_input.py are no data.
  const bool is_other = is_one_of(lower_case(relative.extension().string()),
                                  ".c .cc .cpp .h .py .java .js .rs .go .sh .md .pdf .tex .html "
                                  ".exe .bak .orig .doc .docx .hwp .png .jpg .zip");
  if (is_other) return {};
  PathRole found{take_role(name)};
  // As in expected_output1.txt.
  if (std::string shorter = name; found.role == Role::kAnswer &&
                                  lower_case(name).starts_with("expected") &&
                                  take_role(shorter) == Role::kAnswer)
    name = shorter;
  for (const fs::path& folder : relative.parent_path()) {
    const Role role = role_of_word(folder, false);
    if (role == Role::kNone) found.key += folder.string() + '/';
    if (found.role == Role::kNone) found.role = role;
  }
  found.key += name;
  return found;
}

struct Pair {
  std::vector<fs::path> inputs;
  std::vector<fs::path> answers;
  std::vector<fs::path> plain;  // as 01 is beside 01.a
};

void check_pair(const Pair& pair) {
  for (const std::vector<fs::path>* files : {&pair.inputs, &pair.answers}) {
    if (files->size() < 2) continue;
    throw InputError(fmt::format("{} and {} belong to the same test; remove or rename one",
                                 (*files)[0].string(), (*files)[1].string()));
  }
  if (pair.answers.empty()) {
    throw InputError(
        fmt::format("{} has no answer; put one beside it, or write a judge.yaml with a reference",
                    pair.inputs[0].string()));
  }
}

using PairsByKey = std::map<std::string, Pair, decltype(&natural_less)>;

PairsByKey sort_into_pairs(const fs::path& folder) {
  PairsByKey pairs(natural_less);
  for (const auto& [name, path] : files_below(folder)) {
    if (name == "judge.lock") continue;
    const auto [role, key] = role_of_path(name);
    Pair& pair = pairs[key];
    (role == Role::kInput    ? pair.inputs
     : role == Role::kAnswer ? pair.answers
                             : pair.plain)
        .push_back(path);
  }
  return pairs;
}

/// Adds no group if the folder holds nothing that looks like a test.
void load_pairs(Problem& problem) {
  PairsByKey pairs = sort_into_pairs(problem.origin.folder);
  std::vector<fs::path> strays;
  std::vector<fs::path> paired;
  for (auto& [key, pair] : pairs) {
    if (pair.inputs.empty() && !pair.answers.empty() && !key.empty())
      std::swap(pair.inputs, pair.plain);
    if (!pair.answers.empty()) std::ranges::copy(pair.inputs, std::back_inserter(paired));
  }
  Group group{.name = "tests"};
  std::size_t count = 0;
  for (auto& [key, pair] : pairs) {
    std::ranges::copy(pair.plain, std::back_inserter(strays));
    // Notes may have "in" in their name too. A test has a number or ends in .in.
    const bool has_number = std::ranges::any_of(key, is_digit);
    const auto is_stray = [&](const fs::path& input) {
      return (!has_number && input.extension() != ".in") || is_stray_input(input, paired);
    };
    if (pair.inputs.empty() ||
        (pair.answers.empty() && std::ranges::all_of(pair.inputs, is_stray))) {
      std::ranges::copy(pair.inputs.empty() ? pair.answers : pair.inputs,
                        std::back_inserter(strays));
      continue;
    }
    // A program's output is often left beside the answer.
    if (pair.answers.size() == 2 && pair.answers[0].extension() == ".ans") {
      strays.push_back(pair.answers[1]);
      pair.answers.pop_back();
    }
    check_pair(pair);
    const std::string name =
        key.empty() || key.ends_with('/') ? key + pair.inputs[0].stem().string() : key;
    add_test(group, {name, DataFile{pair.inputs[0]}, DataFile{pair.answers[0]}, pair.inputs[0]},
             count);
  }
  if (count == 0) return;
  problem.judging.groups.push_back(std::move(group));
  make_pass_fail(problem.judging);
  warn_of_strays(problem, strays);
}

}  // namespace

Format pairs_format() {
  return {.name = "pairs", .load = load_pairs};
}

}  // namespace judge::formats

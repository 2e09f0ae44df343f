// Matching goes through rules from the surest to the loosest. Under each, a student and a submitter
// have some keys, and are matched if they share one that no other free student has.

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <set>

#include "base/text.hpp"
#include "classroom/names.hpp"
#include "classroom/roster.hpp"

namespace judge::classroom {
namespace {

using Keys = std::vector<std::string>;

/// A shorter number in a folder's name is as likely that of the assignment.
constexpr std::size_t kShortestIdInName = 4;
constexpr std::size_t kMostWordsInName = 8;

/// Puts each word first in turn, since sites put the family name at either end.
Keys spellings_of(const std::string& name, bool keeps_accents) {
  Keys words = words_of_name(name, keeps_accents);
  Keys spellings;
  for (std::size_t turn = 0; turn < std::min(words.size(), kMostWordsInName); ++turn) {
    spellings.push_back(join(words, ""));
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
  // A Korean name is written without a space, and has its family name in the first syllable.
  if (words.size() == 1 && words[0].size() > 3 && words[0] >= "가" && words[0] < "\xed\x9e\xa4")
    spellings.push_back(words[0].substr(3) + words[0].substr(0, 3));
  return spellings;
}

/// A change between digits and letters parts words too.
Keys pieces_of(const std::string& name) {
  Keys pieces;
  for (const std::string& word : words_of_name(name, false)) {
    for (std::size_t i = 0; i < word.size(); ++i) {
      if (i == 0 || is_digit(word[i]) != is_digit(word[i - 1])) pieces.emplace_back();
      pieces.back() += word[i];
    }
  }
  return pieces;
}

/// Every stretch of pieces that leaves out only such as `may_drop` allows.
Keys stretches_of(const std::string& name,
                  const std::function<bool(const std::string&)>& may_drop) {
  const Keys pieces = pieces_of(name);
  const std::size_t least_end =
      std::find_if_not(pieces.rbegin(), pieces.rend(), may_drop).base() - pieces.begin();
  Keys stretches;
  for (std::size_t first = 0; first < pieces.size(); ++first) {
    std::string stretch;
    for (std::size_t i = first; i < std::min(pieces.size(), first + kMostWordsInName); ++i) {
      stretch += pieces[i];
      if (i + 1 >= least_end) stretches.push_back(stretch);
    }
    if (!may_drop(pieces[first])) break;
  }
  return stretches;
}

/// Spreadsheets drop leading zeros.
std::string plain_handle(const std::string& handle) {
  const std::string plain = folded(handle, false);
  return plain.substr(std::min(plain.find_first_not_of('0'), plain.size()));
}

Keys each(Keys keys, const std::function<std::string(const std::string&)>& change) {
  for (std::string& key : keys) key = change(key);
  return keys;
}

Keys long_only(Keys keys) {
  std::erase_if(keys, [](const std::string& key) { return key.size() < kShortestIdInName; });
  return keys;
}

struct Rule {
  std::function<Keys(const RosterEntry&)> of_student;
  std::function<Keys(const Submitter&)> of_submitter;
  bool is_sure = false;  // so that one student may be several submitters
};

Rule by_name(bool keeps_accents) {
  return {[=](const RosterEntry& student) { return spellings_of(student.name, keeps_accents); },
          [=](const Submitter& submitter) { return Keys{folded(submitter.name, keeps_accents)}; }};
}

std::vector<Rule> matching_rules() {
  const auto whole = [](const Submitter& submitter) {
    return Keys{submitter.name, submitter.label};
  };
  const auto lower = [](const std::string& text) { return lower_case(text); };
  const auto parts = [](const Submitter& submitter) {
    return stretches_of(submitter.name, [](const std::string&) { return true; });
  };
  const auto id_with_name = [](const RosterEntry& student) {
    Keys keys;
    Keys ids = student.handles;
    ids.push_back(student.site_id);
    for (const std::string& id : ids) {
      for (const std::string& name : spellings_of(student.name, false))
        keys.push_back(id.empty() ? "" : join({id, name}, " "));
    }
    return keys;
  };
  return {{id_with_name,
           [](const Submitter& submitter) {
             return Keys{submitter.site_id + ' ' + folded(submitter.name, false)};
           },
           true},
          {[](const RosterEntry& student) { return Keys{student.site_id}; },
           [](const Submitter& submitter) { return Keys{submitter.site_id}; }},
          {[=](const RosterEntry& student) { return each(student.handles, lower); },
           [=](const Submitter& submitter) { return each(whole(submitter), lower); }, true},
          {[](const RosterEntry& student) { return Keys{folded(student.name + ' ' + student.id)}; },
           [](const Submitter& submitter) { return Keys{folded(submitter.name)}; }},
          {[](const RosterEntry& student) { return each(student.handles, plain_handle); },
           [=](const Submitter& submitter) { return each(whole(submitter), plain_handle); }},
          {[](const RosterEntry& student) {
             Keys ids = long_only(each(student.handles, plain_handle));
             std::erase_if(ids, [](const std::string& id) { return !is_digit(id.back()); });
             return ids;
           },
           [=](const Submitter& submitter) { return each(parts(submitter), plain_handle); }, true},
          {[](const RosterEntry& student) { return Keys{folded(student.name)}; },
           [](const Submitter& submitter) { return Keys{folded(submitter.name)}; }},
          by_name(true),
          by_name(false),
          {[](const RosterEntry& student) { return long_only(student.handles); },
           [](const Submitter& submitter) { return Keys{submitter.site_id}; }}};
}

/// For names such as "hw1_kim". Any other word beside the name could make it somebody else's.
Rule name_within(const std::vector<Submitter>& submitters) {
  std::map<std::string, std::size_t> counts;
  for (const Submitter& submitter : submitters) {
    for (const std::string& piece : pieces_of(submitter.name)) ++counts[piece];
  }
  const auto is_noise = [counts, usual = std::max<std::size_t>(submitters.size() / 2, 2)](
                            const std::string& piece) {
    return (is_digit(piece[0]) && piece.size() < kShortestIdInName) || counts.at(piece) > usual ||
           is_one_of(piece,
                     "hw homework assignment lab week ex exercise final submission solution v "
                     "과제 주차 실습");
  };
  return {[](const RosterEntry& student) {
            Keys keys = spellings_of(student.name, false);
            for (const std::string& handle : student.handles) keys.push_back(folded(handle, false));
            std::erase_if(keys, [](const std::string& key) {
              return key.size() < 3 || std::ranges::all_of(key, is_digit);
            });
            return keys;
          },
          [=](const Submitter& submitter) {
            return submitter.site_id.empty() ? stretches_of(submitter.name, is_noise) : Keys();
          }};
}

class RosterMatcher {
 public:
  RosterMatcher(std::vector<Submitter> submitters, const std::vector<RosterEntry>& roster)
      : submitters_(std::move(submitters)),
        roster_(roster),
        owners_(submitters_.size()),
        members_(roster.size()) {
    for (std::size_t i = 0; i < roster.size(); ++i)
      members_[i] = {.student = {.name = roster[i].name, .id = roster[i].id},
                     .row = roster[i],
                     .hand_in = roster[i].hand_in};
  }

  std::vector<ClassMember> run() {
    match_teams();
    for (const Rule& rule : matching_rules()) apply(rule, false);
    apply(name_within(submitters_), true);
    match_namesakes();
    for (std::size_t i = 0; i < submitters_.size(); ++i) {
      if (owners_[i]) continue;
      members_.push_back({{.name = submitters_[i].name}});
      if (!roster_.empty()) members_.back().student.notes.emplace_back("not on the roster");
      give(i, members_.size() - 1);
      members_.back().student.id = submitters_[i].site_id;
    }
    for (ClassMember& member : members_) {
      if (member.items.empty())
        member.student.key = "absent " + member.student.id + ' ' + member.student.name;
      else if (!member.is_namesake)
        member.student.is_late |= member.hand_in.is_late.value_or(false);
    }
    return std::move(members_);
  }

 private:
  using Indices = std::set<std::size_t>;

  /// For each unmatched submitter, the students who it could be.
  [[nodiscard]] std::map<std::size_t, Indices> candidates(const Rule& rule) const {
    std::map<std::string, Indices> students;
    for (std::size_t i = 0; i < roster_.size(); ++i) {
      if (!rule.is_sure && !members_[i].items.empty()) continue;
      for (const std::string& key : rule.of_student(roster_[i])) students[key].insert(i);
    }
    students.erase("");
    std::map<std::size_t, Indices> found;
    for (std::size_t i = 0; i < submitters_.size(); ++i) {
      for (const std::string& key : owners_[i] ? Keys() : rule.of_submitter(submitters_[i])) {
        if (const auto holders = students.find(key); holders != students.end())
          found[i].insert(holders->second.begin(), holders->second.end());
      }
    }
    return found;
  }

  void apply(const Rule& rule, bool is_loose) {
    const auto found = candidates(rule);
    std::map<std::size_t, std::size_t> claims;
    for (const auto& entry : found) {
      for (const std::size_t student : entry.second) ++claims[student];
    }
    for (const auto& [submitter, students] : found) {
      const std::size_t student = *students.begin();
      // Two accounts of a site are two people.
      const bool may_share = rule.is_sure && submitters_[submitter].site_id.empty();
      const bool is_taken = claims[student] > 1 || !members_[student].items.empty();
      if (students.size() > 1 || (is_taken && !may_share)) continue;
      give(submitter, student);
      const std::string& number = submitters_[submitter].site_id;
      const std::string& listed = roster_[student].site_id;
      if (!number.empty() && !listed.empty() && number != listed) {
        members_[student].has_other_number = true;
        members_[student].hand_in = {};
      }
      if (is_loose)
        members_[student].student.notes.push_back("matched by a part of " +
                                                  quote(submitters_[submitter].name));
    }
  }

  /// Moodle gives a team's work the team's name and number, and that may be a participant's too.
  void match_teams() {
    const Rule rule{[](const RosterEntry& student) { return Keys{folded(student.team)}; },
                    [](const Submitter& submitter) { return Keys{folded(submitter.name)}; }};
    for (const auto& [submitter, students] : candidates(rule)) {
      if (std::ranges::all_of(folded(submitters_[submitter].name), is_digit)) continue;
      for (const std::size_t student : students) {
        give(submitter, student);
        members_[student].student.team = submitters_[submitter].name;
        members_[student].student.notes.push_back("the work of " + submitters_[submitter].name);
      }
    }
  }

  /// Submitters who share a name take the rows of that name, so that there are as many rows as
  /// students.
  void match_namesakes() {
    for (const auto& [submitter, students] : candidates(by_name(false))) {
      const auto free = std::ranges::find_if(
          students, [&](std::size_t student) { return members_[student].items.empty(); });
      Keys choices;
      for (const std::size_t student : students) {
        const RosterEntry& row = roster_[student];
        choices.push_back(row.id.empty() ? "line " + std::to_string(row.line) : row.id);
      }
      for (const std::size_t student : students) {
        members_[student].is_namesake = true;
        members_[student].student.id.clear();
        members_[student].student.notes = {
            "the name alone does not tell whose work is whose (on the roster: " +
            list_some(choices) + ")"};
      }
      if (free != students.end()) give(submitter, *free);
    }
  }

  void give(std::size_t index, std::size_t place) {
    const Submitter& submitter = submitters_[index];
    ClassMember& member = members_[place];
    owners_[index] = place;
    if (member.items.empty()) member.student.key = submitter.key;
    member.submitter_name = submitter.name;
    member.student.is_late |= submitter.is_late;
    member.items.insert(member.items.end(), submitter.items.begin(), submitter.items.end());
  }

  std::vector<Submitter> submitters_;
  const std::vector<RosterEntry>& roster_;
  std::vector<std::optional<std::size_t>> owners_;
  std::vector<ClassMember> members_;
};

}  // namespace

std::vector<ClassMember> match_roster(std::vector<Submitter> submitters,
                                      const std::vector<RosterEntry>& roster) {
  return RosterMatcher(std::move(submitters), roster).run();
}

}  // namespace judge::classroom

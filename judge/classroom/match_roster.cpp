// Matching goes through rules from the surest to the loosest. Under each, a student and a hand-in
// have some keys, and are matched if they share one that no other free student has.

#include "classroom/match_roster.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <set>

#include "base/text.hpp"
#include "classroom/names.hpp"

namespace judge {
namespace {

using Keys = std::vector<std::string>;

/// A shorter number in a folder's name is as likely that of the assignment.
constexpr std::size_t kShortestIdInName = 4;
constexpr std::size_t kMostWordsInName = 8;

/// With each word first in turn, since sites put the family name at either end.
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

Keys ids_of(const Enrolled& student) {
  Keys ids = student.handles;
  ids.push_back(student.site_id);
  return ids;
}

Keys long_only(Keys keys) {
  std::erase_if(keys, [](const std::string& key) { return key.size() < kShortestIdInName; });
  return keys;
}

struct Rule {
  std::function<Keys(const Enrolled&)> of_student;
  std::function<Keys(const Handin&)> of_handin;
  bool is_sure = false;  // so that one student may get several hand-ins
};

std::vector<Rule> matching_rules() {
  const auto whole = [](const Handin& handin) { return Keys{handin.name, handin.label}; };
  const auto lower = [](const std::string& text) { return lower_case(text); };
  const auto parts = [](const Handin& handin) {
    return stretches_of(handin.name, [](const std::string&) { return true; });
  };
  const auto by_name = [](bool keeps_accents) {
    return Rule{[=](const Enrolled& student) { return spellings_of(student.name, keeps_accents); },
                [=](const Handin& handin) { return Keys{folded(handin.name, keeps_accents)}; }};
  };
  const auto id_with_name = [](const Enrolled& student) {
    Keys keys;
    for (const std::string& id : ids_of(student)) {
      for (const std::string& name : spellings_of(student.name, false))
        keys.push_back(id.empty() ? "" : join({id, name}, " "));
    }
    return keys;
  };
  return {
      {id_with_name,
       [](const Handin& handin) { return Keys{handin.site_id + ' ' + folded(handin.name, false)}; },
       true},
      {[](const Enrolled& student) { return Keys{student.site_id}; },
       [](const Handin& handin) { return Keys{handin.site_id}; }},
      {[=](const Enrolled& student) { return each(student.handles, lower); },
       [=](const Handin& handin) { return each(whole(handin), lower); }, true},
      {[](const Enrolled& student) { return each(student.handles, plain_handle); },
       [=](const Handin& handin) { return each(whole(handin), plain_handle); }},
      {[](const Enrolled& student) {
         Keys ids = long_only(each(student.handles, plain_handle));
         std::erase_if(ids, [](const std::string& id) { return !is_digit(id.back()); });
         return ids;
       },
       [=](const Handin& handin) { return each(parts(handin), plain_handle); }, true},
      {[](const Enrolled& student) { return Keys{folded(student.name)}; },
       [](const Handin& handin) { return Keys{folded(handin.name)}; }},
      by_name(true),
      by_name(false),
      {[](const Enrolled& student) { return long_only(student.handles); },
       [](const Handin& handin) { return Keys{handin.site_id}; }}};
}

/// For names such as "hw1_kim". Any other word beside the name could make it somebody else's.
Rule name_within(const std::vector<Handin>& handins) {
  std::map<std::string, std::size_t> counts;
  for (const Handin& handin : handins) {
    for (const std::string& piece : pieces_of(handin.name)) ++counts[piece];
  }
  const auto is_noise = [counts, usual = std::max<std::size_t>(handins.size() / 2, 2)](
                            const std::string& piece) {
    return (is_digit(piece[0]) && piece.size() < kShortestIdInName) || counts.at(piece) > usual ||
           is_one_of(piece,
                     "hw homework assignment lab week ex exercise final submission solution v "
                     "과제 주차 실습");
  };
  return {[](const Enrolled& student) {
            Keys keys = spellings_of(student.name, false);
            for (const std::string& handle : student.handles) keys.push_back(folded(handle, false));
            std::erase_if(keys, [](const std::string& key) {
              return key.size() < 3 || std::ranges::all_of(key, is_digit);
            });
            return keys;
          },
          [=](const Handin& handin) {
            return handin.site_id.empty() ? stretches_of(handin.name, is_noise) : Keys();
          }};
}

class Matcher {
 public:
  Matcher(std::vector<Handin> handins, const std::vector<Enrolled>& roster)
      : handins_(std::move(handins)),
        roster_(roster),
        owners_(handins_.size()),
        seats_(roster.size()) {
    for (std::size_t i = 0; i < roster.size(); ++i)
      seats_[i].student = {.name = roster[i].name, .id = roster[i].id};
  }

  std::vector<Seat> run() {
    seat_teams();
    for (const Rule& rule : matching_rules()) apply(rule, false);
    apply(name_within(handins_), true);
    seat_namesakes();
    for (std::size_t i = 0; i < handins_.size(); ++i) {
      if (owners_[i]) continue;
      seats_.push_back({{.name = handins_[i].name}});
      if (!roster_.empty()) seats_.back().student.notes.emplace_back("not on the roster");
      give(i, seats_.size() - 1);
      seats_.back().student.id = handins_[i].site_id;
    }
    for (Seat& seat : seats_) {
      if (seat.items.empty())
        seat.student.key = "absent " + seat.student.id + ' ' + seat.student.name;
    }
    return std::move(seats_);
  }

 private:
  using Indices = std::set<std::size_t>;

  /// For each free hand-in, the students whom it could be.
  [[nodiscard]] std::map<std::size_t, Indices> candidates(const Rule& rule) const {
    std::map<std::string, Indices> students;
    for (std::size_t i = 0; i < roster_.size(); ++i) {
      if (!rule.is_sure && !seats_[i].items.empty()) continue;
      for (const std::string& key : rule.of_student(roster_[i])) students[key].insert(i);
    }
    students.erase("");
    std::map<std::size_t, Indices> found;
    for (std::size_t i = 0; i < handins_.size(); ++i) {
      for (const std::string& key : owners_[i] ? Keys() : rule.of_handin(handins_[i])) {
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
    for (const auto& [handin, students] : found) {
      const std::size_t student = *students.begin();
      // Two accounts of a site are two people.
      const bool may_share = rule.is_sure && handins_[handin].site_id.empty();
      const bool is_taken = claims[student] > 1 || !seats_[student].items.empty();
      if (students.size() > 1 || (is_taken && !may_share)) continue;
      give(handin, student);
      // Another number means that the worksheet is that of another assignment.
      const std::string& number = handins_[handin].site_id;
      if (number.empty() || number == roster_[student].site_id)
        seats_[student].student.is_late |= roster_[student].is_past_due;
      if (is_loose)
        seats_[student].student.notes.push_back("matched by a part of " +
                                                quote(handins_[handin].name));
    }
  }

  /// Moodle gives a team's work the team's name and number, and that may be a participant's too.
  void seat_teams() {
    const Rule rule{[](const Enrolled& student) { return Keys{folded(student.team)}; },
                    [](const Handin& handin) { return Keys{folded(handin.name)}; }};
    for (const auto& [handin, students] : candidates(rule)) {
      if (std::ranges::all_of(folded(handins_[handin].name), is_digit)) continue;
      for (const std::size_t student : students) {
        give(handin, student);
        seats_[student].student.is_late = roster_[student].is_past_due;
        seats_[student].student.notes.push_back("the work of " + handins_[handin].name);
      }
    }
  }

  /// They take their namesakes' places, so that there are as many rows as students.
  void seat_namesakes() {
    const Rule rule{[](const Enrolled& student) { return spellings_of(student.name, false); },
                    [](const Handin& handin) { return Keys{folded(handin.name, false)}; }};
    for (const auto& [handin, students] : candidates(rule)) {
      const auto free = std::ranges::find_if(
          students, [&](std::size_t student) { return seats_[student].items.empty(); });
      Keys choices;
      for (const std::size_t student : students) {
        const Enrolled& row = roster_[student];
        choices.push_back(row.id.empty() ? "line " + std::to_string(row.line) : row.id);
      }
      for (const std::size_t student : students) {
        seats_[student].student.id.clear();
        seats_[student].student.notes = {
            "the name alone does not tell whose work is whose (on the roster: " +
            list_some(choices) + ")"};
      }
      if (free != students.end()) give(handin, *free);
    }
  }

  void give(std::size_t index, std::size_t place) {
    const Handin& handin = handins_[index];
    Seat& seat = seats_[place];
    owners_[index] = place;
    if (seat.items.empty()) seat.student.key = handin.key;
    seat.student.is_late |= handin.is_late;
    seat.items.insert(seat.items.end(), handin.items.begin(), handin.items.end());
  }

  std::vector<Handin> handins_;
  const std::vector<Enrolled>& roster_;
  std::vector<std::optional<std::size_t>> owners_;
  std::vector<Seat> seats_;
};

}  // namespace

std::vector<Seat> match_roster(std::vector<Handin> handins, const std::vector<Enrolled>& roster) {
  return Matcher(std::move(handins), roster).run();
}

}  // namespace judge

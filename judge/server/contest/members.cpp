#include "server/contest/members.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/names.hpp"
#include "server/contest/enrolment.hpp"

namespace judge::server {
namespace {

using classroom::RosterEntry;

/// Sites put the family name at either end.
std::string comparable_name(const std::string& name) {
  std::vector<std::string> words = classroom::words_of_name(name, false);
  std::ranges::sort(words);
  return join(words, " ");
}

/// Spreadsheets drop leading zeros.
std::set<std::string> comparable_handles(const std::vector<std::string>& handles) {
  std::set<std::string> all;
  for (const std::string& handle : handles)
    all.insert(lower_case(handle.substr(std::min(handle.find_first_not_of('0'), handle.size()))));
  return all;
}

/// What a row and a contestant may have in common, from the surest on. A site's own number is no
/// handle, since it may be another student's id.
enum class Likeness { kTokenAndName, kHandle, kName };

std::set<std::string> keys_for(Likeness likeness, const std::string& token, const std::string& name,
                               const std::vector<std::string>& handles) {
  if (likeness == Likeness::kTokenAndName) return {token + '\n' + comparable_name(name)};
  if (likeness == Likeness::kName) return {comparable_name(name)};
  return comparable_handles(handles);
}

/// For each row its contestant, or null. Two are matched only if neither could be another's.
std::vector<const Contestant*> match_rows(const std::vector<RosterEntry>& rows,
                                          const std::vector<Contestant>& contestants) {
  std::vector<const Contestant*> matches(rows.size());
  std::set<const Contestant*> taken;
  for (const Likeness likeness : {Likeness::kTokenAndName, Likeness::kHandle, Likeness::kName}) {
    std::map<std::string, std::set<const Contestant*>> holders;
    for (const Contestant& each : contestants) {
      if (taken.contains(&each)) continue;
      for (const std::string& key : keys_for(likeness, each.name, each.full_name, each.handles))
        holders[key].insert(&each);
    }
    holders.erase("");
    std::map<const Contestant*, std::set<std::size_t>> claims;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (matches[i] != nullptr) continue;
      std::set<const Contestant*> found;
      for (const std::string& key :
           keys_for(likeness, token_name_of(rows[i]), rows[i].name, rows[i].handles)) {
        // A key of several, such as the first half of two addresses, tells nothing.
        if (holders[key].size() == 1) found.insert(*holders[key].begin());
      }
      if (found.size() == 1) claims[*found.begin()].insert(i);
    }
    for (const auto& [contestant, claimants] : claims) {
      if (claimants.size() > 1) continue;
      matches[*claimants.begin()] = contestant;
      taken.insert(contestant);
    }
  }
  return matches;
}

/// A student's handles, and among those the addresses, and the ids that are no first half of one.
struct Identifiers {
  explicit Identifiers(const std::vector<std::string>& handles) : all(comparable_handles(handles)) {
    for (const std::string& handle : all)
      (handle.find('@') == std::string::npos ? ids : addresses).insert(handle);
    for (const std::string& address : addresses) ids.erase(address.substr(0, address.find('@')));
  }

  std::set<std::string> all;
  std::set<std::string> ids;
  std::set<std::string> addresses;
};

/// Whether the two that were matched may be different people, which a person must then decide.
bool is_doubtful(const RosterEntry& row, const Contestant& match,
                 const std::vector<Contestant>& contestants) {
  const Identifiers listed(row.handles);
  const Identifiers stored(match.handles);
  const auto overlap = [](const std::set<std::string>& some, const std::set<std::string>& others) {
    return std::ranges::find_first_of(some, others) != some.end();
  };
  const bool agree = overlap(listed.ids, stored.all) || overlap(listed.all, stored.ids) ||
                     overlap(listed.addresses, stored.addresses);
  const bool conflict = !agree && ((!listed.ids.empty() && !stored.ids.empty()) ||
                                   (!listed.addresses.empty() && !stored.addresses.empty()));
  const std::string name = comparable_name(row.name);
  const auto has_name = [&](const Contestant& each) {
    return comparable_name(each.full_name) == name;
  };
  return conflict || (!has_name(match) && std::ranges::any_of(contestants, has_name));
}

std::vector<classroom::ClassMember> members_on(const classroom::Roster& roster,
                                               const ContestState& state,
                                               std::vector<std::string>& warnings) {
  const std::vector<const Contestant*> matches =
      match_rows(roster.students, state.records->contestants);
  std::vector<classroom::ClassMember> members;
  std::vector<std::string> strangers;
  for (std::size_t i = 0; i < matches.size(); ++i) {
    const RosterEntry& row = roster.students[i];
    // No token's name has a line break.
    Student student =
        matches[i] == nullptr ? Student{.key = '\n' + token_name_of(row)} : student_of(*matches[i]);
    student.name = row.name;
    student.id = row.id;
    if (matches[i] == nullptr) {
      strangers.push_back(row.name);
      student.marking.question = "matches no token, and may have submitted under another name";
    } else if (is_doubtful(row, *matches[i], state.records->contestants)) {
      student.marking.question = fmt::format("may not be {}, whose token {} earned this",
                                             matches[i]->full_name, quote(matches[i]->name));
    }
    members.push_back({.student = std::move(student), .row = row});
  }
  if (strangers.size() == members.size()) {
    throw InputError(
        fmt::format("the roster {} matches nobody: no token is that of {}; give one with the "
                    "names, ids or addresses that the tokens were made from",
                    roster.file_name, classroom::list_some(strangers)));
  }
  if (!strangers.empty())
    warnings.push_back("on the roster, but without a token: " + classroom::list_some(strangers));
  return members;
}

}  // namespace

Student student_of(const Contestant& contestant) {
  Student student{
      .name = contestant.full_name, .id = contestant.student_id, .key = contestant.name};
  if (contestant.extra_seconds > 0) {
    student.notes.push_back(
        fmt::format("had {} min of extra time",
                    format_decimal(static_cast<double>(contestant.extra_seconds) / 60, 1)));
  }
  return student;
}

std::vector<classroom::ClassMember> members_of(const ContestState& state,
                                               const classroom::Roster* roster,
                                               std::vector<std::string>& warnings) {
  std::vector<classroom::ClassMember> members;
  if (roster != nullptr) members = members_on(*roster, state, warnings);
  const std::size_t rows = members.size();
  std::set<std::string> listed;
  for (const classroom::ClassMember& member : members) listed.insert(member.student.key);
  std::set<std::string> active;
  for (const ContestState::Counted& each : state.counted()) active.insert(each.entry->record.owner);
  std::vector<std::string> unlisted;
  for (const Contestant& each : state.records->contestants) {
    if (listed.contains(each.name)) continue;
    members.push_back(
        {.student = student_of(each),
         .row = {.name = each.full_name, .id = each.student_id, .handles = each.handles}});
    if (rows == 0 || !active.contains(each.name)) continue;
    unlisted.push_back(each.full_name);
    // A corrected id makes a second token, and the student may have kept the first.
    for (std::size_t i = 0; i < rows; ++i) {
      Student& student = members[i].student;
      if (comparable_name(student.name) == comparable_name(each.full_name))
        student.marking.question =
            "may also be the token " + quote(each.name) + ", which has submitted";
    }
  }
  if (!unlisted.empty())
    warnings.push_back("not on the roster, and graded in rows of their own: " +
                       classroom::list_some(unlisted));
  return members;
}

}  // namespace judge::server

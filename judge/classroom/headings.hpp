#pragma once

#include <string>

namespace judge::classroom {

/// What a roster's column holds. Of those that identify a student, the earlier gives the id in
/// reports.
enum class Column {
  kName,
  kGiven,
  kFamily,
  kStudentId,
  kId,
  kLogin,
  kEmail,
  kOther,
  // Only a course site's own export has these.
  kSiteId,
  kStatus,
  kTeam,
};

/// Returns kOther for an unknown heading, and never a later column.
[[nodiscard]] Column column_for(const std::string& heading);

/// Whether Moodle heads the state of a submission so, in some language.
[[nodiscard]] bool is_status_heading(const std::string& heading);

/// Whether Moodle puts this word before a participant's number, in some language.
[[nodiscard]] bool is_participant_word(const std::string& word);

}  // namespace judge::classroom

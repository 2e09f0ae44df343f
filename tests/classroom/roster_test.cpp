#include "classroom/roster.hpp"

#include "classroom/course.hpp"
#include "support/property.hpp"

namespace judge::test {
namespace {

classroom::Roster roster_of(const std::string& bytes) {
  const Scratch files;
  return classroom::load_roster(files.write("r.csv", bytes));
}

Words enrolled_in(const std::string& bytes) {
  Words students;
  for (const classroom::RosterEntry& student : roster_of(bytes).students)
    students.push_back(student.name + '|' + student.id);
  return students;
}

/// Each member as "NAME|ID|its items". A submitter is given as "NAME" or "NAME#SITE_ID".
Words matched(const std::string& roster, const Words& given) {
  std::vector<classroom::Submitter> submitters;
  for (const std::string& text : given) {
    const Words parts = split(text + '#', '#');
    submitters.push_back(
        {.name = parts[0], .site_id = parts[1], .key = text, .items = {{.name = text}}});
  }
  Words members;
  for (const classroom::ClassMember& member :
       classroom::match_roster(submitters, roster_of(roster).students)) {
    members.push_back(member.student.name + '|' + member.student.id + '|');
    for (const classroom::SubmittedItem& item : member.items) members.back() += item.name;
  }
  return members;
}

TEST(Rosters, AreReadAsSpreadsheetsSaveThem) {
  const std::string korean = "학번,이름\r\n007,학생가\r\n008,학생나\r\n";
  for (const std::string& bytes :
       {korean, "\xef\xbb\xbf" + korean, encode(replace_all(korean, ",", "\t"), "UTF-16"),
        "sep=;\n" + replace_all(korean, ",", ";"),
        std::string("Class 1,,\n,,\nNo,Student ID , NAME\n1,=\"007\",학생가\n,,\n2,'008, 학생나 "),
        std::string("007,학생가\n008,학생나\n"),
        std::string("성,이름,학번\n학,생가,007\n학,생나,008\n학,생나,008\n")})
    EXPECT_THAT(enrolled_in(bytes), ElementsAre("학생가|007", "학생나|008")) << bytes;
  EXPECT_THAT(enrolled_in("Name;ID\nOne, Pupil;1\nTwo, Pupil;2\n"),
              ElementsAre("One, Pupil|1", "Two, Pupil|2"));
  EXPECT_THAT(enrolled_in("Pupil One\n---\nPupil Two\n"), ElementsAre("Pupil One|", "Pupil Two|"));
}

TEST(Rosters, ErrorsNameTheLineAndTheCure) {
  const std::map<std::string, std::string> cases{
      {"", "names no student"},
      {"name,id\n", "names no student"},
      {"PK\x03\x04", "save it as CSV"},
      {"name,id\na,1\n\"b,2\nc,3\n", "r.csv:3: a quote is opened"},
      {"name,id\na,1\nb,1\n", "r.csv:3: \"b\" has the id \"1\""},
      {"name,id\na,2.02E+09\n", "r.csv:2: a spreadsheet has rounded"},
      {"name,id\nOne, Pupil,1\n", "r.csv:2: the row has more cells"},
      {"colour,shape\nred,round\n", "r.csv:1: cannot tell what the columns"}};
  for (const auto& entry : cases)
    EXPECT_THAT(input_error_of([&] { std::ignore = roster_of(entry.first); }),
                HasSubstr(entry.second));
}

TEST(Rosters, AnyNameSurvivesQuotingAndAnyTextIsReadOrRefused) {
  check_property([] {
    const std::string name = "x" + any_text_of("ab,;|\"") + "x";
    const std::string delimiter = *rc::gen::element<std::string>(",", ";", "\t");
    const classroom::Roster roster = roster_of(
        fmt::format("id{0}name\n1{0}\"{1}\"\n", delimiter, replace_all(name, "\"", "\"\"")));
    RC_ASSERT(roster.students.at(0).name == name);
    const std::string error = input_error_of(
        [] { std::ignore = roster_of("name,id\n" + any_text_of("a1@,;\t\"\n ='")); });
    RC_ASSERT(error == "(no error)" || error.find("r.csv") != std::string::npos);
  });
}

TEST(Matching, KnowsTheSitesOwnExports) {
  EXPECT_THAT(
      matched("Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n\"One, "
              "Pupil\",11,S1,p1,A\n"
              "\"One, Pupil\",12,S2,p2,A\n\"Student, Test\",13,,x,A\n",
              {"onepupil#12"}),
      ElementsAre("One, Pupil|S1|", "One, Pupil|S2|onepupil#12"));
  EXPECT_THAT(matched("Identifier,Full name,Email address\nParticipant 7,Pupil One,a@example.org\n",
                      {"Participant#7"}),
              ElementsAre("Pupil One|a@example.org|Participant#7"));
  EXPECT_THAT(
      matched("identifier,github_username,github_id,name\nS1,pupil-a,99,\nS2,,,\n", {"Pupil-A"}),
      ElementsAre("S1|S1|Pupil-A", "S2|S2|"));
}

TEST(Matching, SeesThroughSpellings) {
  EXPECT_THAT(matched("name,id\nÉlève Un,1\n\"Two, Pupil\",2\n학생가,0020240003\n학생나,4\nPupil "
                      "Five,5\nAbsent,6\n",
                      {"uneleve#91", "Pupil Two#1", "20240003_hw1", "생나 학#93", "hw1_pupil_five",
                       "Stranger"}),
              ElementsAre("Élève Un|1|uneleve#91", "Two, Pupil|2|Pupil Two#1",
                          "학생가|0020240003|20240003_hw1", "학생나|4|생나 학#93",
                          "Pupil Five|5|hw1_pupil_five", "Absent|6|", "Stranger||Stranger"));
}

TEST(Matching, NeverGivesAnIdByGuess) {
  const std::string namesakes = "name,id\n학생가,20241\n학생가,20242\n";
  EXPECT_THAT(matched(namesakes, {"학생가_20242", "20241학생가"}),
              ElementsAre("학생가|20241|20241학생가", "학생가|20242|학생가_20242"));
  EXPECT_THAT(matched(namesakes, {"학생가#7"}), ElementsAre("학생가||학생가#7", "학생가||"));
  EXPECT_THAT(matched(namesakes, {"학생가#7", "학생가#8"}),
              ElementsAre("학생가||학생가#7", "학생가||학생가#8"));
  EXPECT_THAT(matched("name,id\n학생가,20241\n", {"20249_학생가"}),
              ElementsAre("학생가|20241|", "20249_학생가||20249_학생가"));
  EXPECT_THAT(matched("name\nPupil One\n", {"Pupil One Junior"}),
              ElementsAre("Pupil One||", "Pupil One Junior||Pupil One Junior"));
  EXPECT_THAT(matched("name\nPupil 1\nPupil 2\n", {"Pupil 12"}),
              ElementsAre("Pupil 1||", "Pupil 2||", "Pupil 12||Pupil 12"));
}

using RosterAndClass = Course;

TEST_F(RosterAndClass, GiveEachStudentOneRowInTheRostersOrder) {
  cli.files.write("class/roster.csv",
                  "name,id,email\nZed,1001,zed@example.org\nAbsent,1002,\nTwice,1003,\n");
  const Finished result = grade_folder({{"zed.py", kDoubles},
                                        {"1003.py", kDoubles},
                                        {"1003 again.py", kSquares},
                                        {"other.py", kSquares}},
                                       {"--roster", "class/roster.csv"});
  EXPECT_THAT(rows_of(result), ElementsAre("Zed 1001 graded AC 100", "Absent 1002 missing SKIP 0",
                                           "Twice 1003 ambiguous SKIP 0", "other graded WA 40"));
  EXPECT_EQ(result.at("/submissions/1/message"), "handed in nothing");
  EXPECT_EQ(result.at("/submissions/3/notes/0"), "not on the roster");
}

}  // namespace
}  // namespace judge::test

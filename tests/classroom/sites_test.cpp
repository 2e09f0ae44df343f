#include "classroom/course.hpp"

namespace judge::test {
namespace {

class Sites : public Course {
 protected:
  [[nodiscard]] Finished grade_with(const std::string& roster, const Files& files) const {
    cli.files.write("roster.csv", roster);
    return grade_zip(files, {"--roster", "roster.csv", "--reuse"});
  }
};

TEST_F(Sites, AMoodleWorksheetInAnyLanguageMatchesByNumberAndTellsWhoIsLate) {
  const std::vector<Words> languages{
      {"Identifier,Full name,Status", "Participant ", "Submitted for grading",
       "2 days 3 hours late", "Extension granted until: Monday, 3 March 2025, 10:00 AM",
       "No submission - Assignment is overdue by: 4 days"},
      {"ID,Vollständiger Name,Status", "Teilnehmer/in", "Zur Bewertung abgegeben",
       "36 Tage 10 Stunden zu spät -  - ", "Verlängertes Abgabeende bis: 3. März 2025, 10:00",
       "Keine Abgabe - Abgabeende überschritten seit: 4 Tage"},
      {"Identifiant,Nom complet,Statut", "Participant", "Remis pour évaluation",
       "En retard de 2 jours", "", "Pas de travail remis"},
      {"식별자,전체 이름,상태", "참가자", "채점을 위해 제출되었습니다.", "2 일 늦음",
       "2025년 3월 3일 까지 연장되었습니다.", "제출이 없습니다."},
      {"Xa,Xb,Xc", "Unknown", "Xd", "2 Xe", "Xf 2025", "Xg"}};
  for (const Words& words : languages) {
    const Finished result = grade_with(
        fmt::format("{0}\n{1}31,One,\"{2} - {3}\"\n{1}32,Two,\"{2} - {4}\"\n{1}33,Three,{5}\n",
                    words[0], words[1], words[2], words[3], words[4], words[5]),
        {{"Eins_31_assignsubmission_file/a.py", kDoubles},
         {"Zwei_32_assignsubmission_file/a.py", kSquares}});
    EXPECT_THAT(rows_of(result), ElementsAre("One 31 graded AC 100", "Two 32 graded WA 40",
                                             "Three 33 missing SKIP 0"))
        << words[0];
    EXPECT_THAT(result.each("/submissions", "late"), ElementsAre("true", "false", "false"));
  }
}

TEST_F(Sites, AMoodleWorksheetMayHaveItsColumnsMoved) {
  EXPECT_THAT(rows_of(grade_with("Week 1,\nVollständiger Name,ID\nOne,Teilnehmer/in31\n",
                                 {{"Eins_31_assignsubmission_file/a.py", kDoubles}})),
              ElementsAre("One 31 graded AC 100"));
}

TEST_F(Sites, AMoodleTeamsNumberIsNoParticipants) {
  EXPECT_THAT(
      rows_of(grade_with("Identifier,Full name,Status,Group\nParticipant 1,One,Submitted,Red\n"
                         "Participant 2,Two,Submitted,Blue\nParticipant 3,Three,Submitted,Blue\n",
                         {{"Blue_1_assignsubmission_file/a.py", kDoubles},
                          {"Red_2_assignsubmission_file/a.py", kSquares}})),
      ElementsAre("One 1 graded WA 40", "Two 2 graded AC 100", "Three 3 graded AC 100"));
}

TEST_F(Sites, OwnIdsAreNoParticipantNumbersAndARosterMustMatchSomeone) {
  const Finished result =
      grade_with("id,name\nStudent31,One\n", {{"Two_31_assignsubmission_file/a.py", kDoubles}});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err,
              HasSubstr("roster.csv matches nobody: it has One, and the work is by Two"));
}

TEST_F(Sites, ACanvasNameMayEndInANumberAndAFileMayStartWithOne) {
  const auto rows_for = [&](const Words& names) {
    Files files;
    for (const std::string& name : names) files[name] = kDoubles;
    Words rows = rows_of(grade_zip(files, {"--reuse"}));
    for (std::string& row : rows) row = replace_all(row, " graded AC 100", "");
    return rows;
  };
  EXPECT_THAT(rows_for({"team_1_101_9001_main.py"}), ElementsAre("team_1 101"));
  EXPECT_THAT(rows_for({"pupil_101_9001_2024001_hw.py"}), ElementsAre("pupil 101"));
  EXPECT_THAT(rows_for({"team_101_205_9001_a.py", "team_101_205_9002_b.py"}),
              ElementsAre("team_101 205"));
  EXPECT_THAT(rows_for({"a_7_9001_2024001_hw.py", "b_8_9002_hw.py", "c_2_LATE_9_9003_1_hw.py"}),
              ElementsAre("a 7", "b 8", "c_2 9"));
  EXPECT_THAT(rows_of(grade_with("Student,ID,SIS Login ID\nOne,205,p1\n",
                                 {{"room_101_205_9001_a.py", kDoubles}})),
              ElementsAre("One p1 graded AC 100"));
}

TEST_F(Sites, CanvasGradesTheNewestUploadOfEachFile) {
  const auto helper = [](const std::string& body) { return "def run(): " + body; };
  const Finished result =
      grade_zip({{"a_101_9001_main.py", "import helper\nhelper.run()"},
                 {"a_101_9002_helper.py", helper(kSquares)},
                 {"a_101_9003_helper-1.py", helper(kDoubles)},
                 {"b_102_9999_sum.py", kSquares},
                 {"b_102_10000_sum-1.py", kDoubles},
                 {"c_103_9004_hw.zip", zip_of({{"old.py", kSquares}})},
                 {"c_103_9005_hw-1.zip", zip_of({{"new.py", kDoubles}})},
                 {"d_104_9006_sum-7.py", kSquares},
                 {"d_104_9007_sum-0f8fad5b-d9cb-469f-a165-70867728950e.py", kDoubles}});
  EXPECT_THAT(result.each("/submissions", "verdict"), ElementsAre("AC", "AC", "AC", "AC"));
  EXPECT_EQ(result.at("/submissions/0/notes/0"),
            "helper-1.py replaces the earlier upload helper.py");
}

TEST_F(Sites, CanvasFilesThatPatternsTellApartAreNoVersions) {
  cli.files.write("square/judge.yaml", "tests: [{input: 3, answer: 9}]");
  cli.files.write("week.yaml",
                  "problems: [{problem: problem, name: part-1}, {problem: square, name: part-2}]");
  cli.files.write_all("class", {{"a_101_9001_part-1.py", kSquares},
                                {"a_101_9002_part-2.py", kSquares},
                                {"a_101_9003_part-1-1.py", kDoubles}});
  EXPECT_THAT(rows_of(grade_class("class", {}, "week.yaml")), ElementsAre("a 101 graded AC 200"));
}

}  // namespace
}  // namespace judge::test

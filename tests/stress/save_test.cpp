#include "stress/save.hpp"

#include "base/encoding.hpp"
#include "formats/yaml_edit.hpp"
#include "stress/planted.hpp"

namespace judge::test {
namespace {

std::string with_a_test(const std::string& bytes, const std::string& input = "1\n-1\n") {
  const Yaml root = parse_yaml(decode(bytes).text, "judge.yaml");
  const auto entry = std::ranges::find(root.entries(), "tests",
                                       [](const Yaml::Entry& each) { return each.key.text(); });
  return formats::append_to_list(bytes, entry->key, {{"name", "new"}, {"input", input}});
}

TEST(YamlEdit, AppendsToABlockListBeforeWhatFollows) {
  const std::string head =
      "tests:  # all\n- input: |\n    #.\n\n# two\n- input: |\n    .#\n    ##\n";
  const std::string added = "- name: new\n  input: |\n    1\n    -1\n";
  EXPECT_EQ(with_a_test(head + "\n# next\nname: x\n"), head + added + "\n# next\nname: x\n");
  EXPECT_EQ(with_a_test("tests:\n  - input: 1", " \"\n"),
            "tests:\n  - input: 1\n  - name: new\n    input: \" \\\"\\n\"\n");
}

TEST(YamlEdit, AppendsToAFlowList) {
  const std::string added = R"({name: new, input: "1\n-1\n"})";
  EXPECT_EQ(with_a_test("tests: [{input: ']''', name: it's}  # ]\n]\n"),
            "tests: [{input: ']''', name: it's}, " + added + "  # ]\n]\n");
  EXPECT_EQ(with_a_test("{name: é, tests: [{input: 1},]}"),
            "{name: é, tests: [{input: 1}, " + added + "]}");
  EXPECT_EQ(with_a_test("tests: {input: 1}\n"), "tests: [{input: 1}, " + added + "]\n");
  EXPECT_THAT(input_error_of([] { with_a_test("tests:\n  input: 1\n"); }),
              HasSubstr("judge.yaml:1:1: a test can be added only to a list"));
}

TEST(YamlEdit, KeepsTheEncodingAndTheLineEnds) {
  const std::string before = "# 합계\r\ntests:\r\n- input: 1  # 하나\r\n";
  const std::string added = "- name: new\r\n  input: |\r\n    1\r\n    -1\r\n";
  const std::string after = "name: 합\r\n";
  const std::string old_text = before + after;
  const std::string new_text = before + added + after;
  set_default_encoding("cp949");
  for (const char* encoding : {"UTF-8", "UTF-16", "CP949"})
    EXPECT_EQ(with_a_test(encode(old_text, encoding)), encode(new_text, encoding)) << encoding;
  set_default_encoding("");
}

using Saving = Stress;

TEST_F(Saving, AddsTheTestOnceToAScoringGroupThatItFitsAndUpdatesTheLock) {
  const std::string head = kArray + R"(groups:
  - {name: samples, sample: true, tests: [{input: "1\n3"}]}
  - name: small  # comment
    points: 40
    tests:
      - input: "1\n4"
)";
  const std::string tail = R"(
  - {name: large, points: 60, constraints: {n: 2..1000}, tests: [{input: "2\n3 4"}]}
)";
  plant(head + tail, kGreatest);
  ASSERT_EQ(cli.run({"generate", "problem"}).exit_code, 0);
  const std::string grown =
      "reference: right.c\n" + head +
      "      - name: stress-1\n        input: |\n          1\n          -1\n" + tail;
  for (const char* is_new : {"true", "false"}) {
    const Finished saved = stress("wrong.c", {"--save", "--cases", "40"});
    EXPECT_EQ(saved.exit_code, 1) << saved.err;
    EXPECT_EQ(saved.at("/saved/test"), "small/stress-1");
    EXPECT_EQ(saved.at("/saved/is_new"), is_new);
    EXPECT_EQ(cli.files.read("problem/judge.yaml"), grown);
  }
  EXPECT_EQ(cli.run({"generate", "problem", "--check"}).exit_code, 0);
  const Finished graded = cli.run({"grade", "problem", "wrong.c", "--json"});
  EXPECT_EQ(graded.at("/submissions/0/score"), "60");
  EXPECT_EQ(graded.at("/submissions/0/max_score"), "100");
}

TEST_F(Saving, PutsALargeInputIntoAFileAndUndoesAllIfThatWouldChangeOtherTests) {
  plant("input: [{s: {string: 1200..1201, of: a}}]\ntests: [{files: \"*/*.in\"}]\n",
        "L n = 0; while (getchar() == 'a') n++; say(BUG ? 1200 : n);");
  cli.files.write("problem/data/1.in", repeat("a", 1200) + '\n');
  const std::string before = cli.files.read("problem/judge.yaml");
  const Finished refused = stress("wrong.c", {"--save", "--cases", "20"});
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_THAT(refused.err, HasSubstr("cannot save the test"));
  EXPECT_EQ(refused.at("/failure/verdict"), "WA");
  EXPECT_EQ(cli.files.read("problem/judge.yaml"), before);
  EXPECT_FALSE(fs::exists(cli.files / "problem/regressions"));

  cli.files.write("problem/judge.yaml", replace_all(before, "*/", "data/"));
  EXPECT_EQ(stress("wrong.c", {"--save", "--cases", "20"}).exit_code, 1);
  EXPECT_EQ(cli.files.read("problem/regressions/stress-1.in"), repeat("a", 1201) + '\n');
  EXPECT_THAT(cli.files.read("problem/judge.yaml"),
              HasSubstr(", {files: regressions/stress-1.in}]"));
}

TEST(SavingElsewhere, IsRefusedByName) {
  EXPECT_THAT(input_error_of([] { stress::require_savable({.origin = {.format = "polygon"}}); }),
              HasSubstr("in the polygon format"));
  EXPECT_THAT(input_error_of([] { stress::require_savable({.origin = {.archive = "a.zip"}}); }),
              HasSubstr("unpack a.zip first"));
}

}  // namespace
}  // namespace judge::test

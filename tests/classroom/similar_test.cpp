#include "classroom/similarity/similar.hpp"

#include <set>

#include "base/text.hpp"
#include "classroom/course.hpp"
#include "language/lexer.hpp"
#include "support/property.hpp"

namespace judge::test {
namespace {

SourceFile shipped(const std::string& path) {
  return {path, read_whole(open_file(source_folder() / path))};
}

/// With new names for everything short, other spacing and line breaks, and other comments.
SourceFile disguised(const SourceFile& file) {
  const language::Syntax syntax = language::syntax_of(file.name);
  const bool is_python = syntax == language::Syntax::kPython;
  std::string text;
  for (const language::CodeToken& token : language::scan_code(file.text, syntax)) {
    const bool is_kept =
        is_one_of(token.text,
                  "if else for while return break continue class def elif in not and or is lambda "
                  "range len print int "
                  "True False None function new of do true false null long double char void bool "
                  "boolean struct switch std const let var "
                  "static final public private inline import from include using package");
    if (token.starts_line) text += is_python ? "  # mine\n\n" : " /* mine */\n";
    if (token.text == "{" && !is_python) text += '\n';
    text += token.kind == language::CodeToken::Kind::kWord && !is_kept ? " my_" : " ";
    text += token.text;
  }
  return {file.name, text};
}

std::vector<Work> works_of(const std::vector<SourceFile>& files) {
  std::vector<Work> works;
  works.reserve(files.size());
  for (const SourceFile& file : files) works.push_back({.sources = {file}});
  return works;
}

TEST(Similarity, PlantedCopiesRankAboveSolutionsWrittenApart) {
  const std::vector<SourceFile> originals{
      shipped("reference/move_logs.cpp"),
      shipped("testdata/move-logs/submissions/bfs.py"),
      shipped("testdata/move-logs/submissions/Main.java"),
      shipped("testdata/move-logs/submissions/bfs.js"),
      shipped("reference/move_logs_brute.cpp"),
      shipped("testdata/move-logs/submissions/bfs.cpp"),
      shipped("testdata/move-logs/submissions/adjacency_matrix.cpp"),
      shipped("testdata/move-logs/submissions/bellman_ford.py")};
  std::vector<SourceFile> files = originals;
  for (std::size_t i = 0; i < 4; ++i) files.push_back(disguised(originals[i]));
  // One is padded too, and has its halves the other way round.
  std::string& last = files.back().text;
  const std::size_t middle = last.find('\n', last.size() / 2);
  last = last.substr(middle) +
         "\nfunction unused(a, b) { while (a % b > 7) a -= b * 3; return [a, b, 9]; }\n" +
         last.substr(0, middle);

  const std::vector<SimilarPair> pairs = classroom::find_similar(works_of(files), {});
  ASSERT_GE(pairs.size(), 4U);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    EXPECT_EQ(pairs[i].right == pairs[i].left + originals.size(), i < 4) << i;
    EXPECT_EQ(pairs[i].similarity > 0.9, i < 4) << i;
    EXPECT_THAT(pairs[i].passages, Not(IsEmpty()));
  }
}

TEST(Similarity, StarterCodeDoesNotCount) {
  const SourceFile starter = shipped("testdata/move-logs/submissions/bfs.py");
  const auto with = [&](const std::string& own) { return SourceFile{"a.py", starter.text + own}; };
  const std::string first =
      "total = 0\nfor i in range(n):\n  total += a[i] * (n - i) % 7\n  if total > 99: "
      "break\nprint(total, n // 2)\n";
  const std::vector<Work> works = works_of({with(first),
                                            with("print(sum(x * x for x in sorted(a)[::2]) if a "
                                                 "else -1, [len(a)] * 3 + [None], sep='')\n"),
                                            with(first)});
  EXPECT_EQ(classroom::find_similar(works, {}).size(), 3U);
  const std::vector<SimilarPair> pairs = classroom::find_similar(works, {starter});
  ASSERT_EQ(pairs.size(), 1U);
  EXPECT_EQ(pairs[0].right, 2U);
  EXPECT_GE(pairs[0].passages.at(0).left.first + 2,
            static_cast<std::size_t>(std::ranges::count(starter.text, '\n')));
}

TEST(Similarity, TinyProgramsAreNoLead) {
  EXPECT_THAT(classroom::find_similar(works_of({{"a.py", kDoubles}, {"b.py", kDoubles}}), {}),
              IsEmpty());
}

TEST(Similarity, AnyTextHasPassagesWithinItsLines) {
  check_property([] {
    const std::string text = any_text_of("ab1 \n(+'\"/*#{\\") + any_text_of("ab1 \n(+=");
    const SourceFile file{*rc::gen::element<std::string>("a.c", "a.py", "a.js", "a.pas"), text};
    for (const SimilarPair& pair : classroom::find_similar(works_of({file, file}), {})) {
      for (const Passage& passage : pair.passages) {
        RC_ASSERT(passage.left.first <= passage.left.last);
        RC_ASSERT(passage.left.last <= split(text, '\n').size());
      }
    }
  });
}

using SimilarInAClass = Course;

TEST_F(SimilarInAClass, IsALeadAndChangesNoScore) {
  const std::string program =
      "def twice(n):\n  total = 0\n  for i in range(2):\n    total = total + n * 1\n  return "
      "total\nprint(twice(int(input())))\n";
  const Files files{{"a.py", program},
                    {"b.py", kDoubles},
                    {"c.py", "# mine\n" + replace_all(program, "total", "t")}};
  const Finished result = grade_folder(files);
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.each("/similar", "students"), ElementsAre(R"(["a","c"])"));
  EXPECT_EQ(result.at("/similar/0/passages/0/1"), R"({"file":"c.py","first":2,"last":7})");
  EXPECT_THAT(cli.run({"grade", "problem", "--class", "class", "--reuse"}).out,
              HasSubstr("not findings; no score is changed):\n  100%  a  c\n"));
  EXPECT_EQ(grade_class("class", {"--reuse", "--starter", "class/a.py"}).at("/similar"), "[]");
}

}  // namespace
}  // namespace judge::test

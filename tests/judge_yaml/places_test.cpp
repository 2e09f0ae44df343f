// Errors in other judges' packages name a place in a file that the user has.

#include "base/archive.hpp"
#include "base/text.hpp"
#include "support/expect.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

using Places = Package;

TEST_F(Places, ACaseFoundInAnArchiveIsNamedByItsFile) {
  cli.files.write_all("data", {{"1.in", "1"}, {"1.out", "2"}, {"2.in", "2"}});
  set({{"init.yml", "points: 5\narchive: data.zip"}});
  pack_archive(cli.files / "data", cli.files / "problem/data.zip");
  EXPECT_THAT(cli.run({"validate", "problem"}).err,
              HasSubstr(R"(problem/init.yml:2:10: "2.in" has no answer)"));
}

TEST_F(Places, AnOpenQuoteInACommandHasItsLine) {
  const std::string bridge = "{name: bridged, args: {files: gen.c, args_format_string: '\"'}}";
  EXPECT_THAT(refusal_of(changed(
                  kDmoj, {{"init.yml", "checker: " + bridge + '\n' + kDmoj.at("init.yml")}})),
              HasSubstr("problem/init.yml:1:"));
  const std::string xml = replace_all(kPolygon.at("problem.xml"), "gen 5", "gen &quot;5");
  EXPECT_THAT(refusal_of(changed(kPolygon, {{"problem.xml", xml}})),
              HasSubstr("problem/problem.xml:9: "));
}

}  // namespace
}  // namespace judge::test

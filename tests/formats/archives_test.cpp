#include "base/archive.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

class Archives : public Package {
 protected:
  /// Has Python's tarfile run the lines, in which add(name, **fields) adds an entry.
  [[nodiscard]] Finished load_tar(const std::string& lines) const {
    CommandLine python;
    python.program = "python3";
    const std::string script =
        "import io, sys, tarfile\nfrom tarfile import TarInfo, SYMTYPE, LNKTYPE, FIFOTYPE\nfile = "
        "io.open(sys.argv[1], 'wb')\n"
        "def add(name, **fields):\n  entry = TarInfo(name)\n  for key, value in fields.items(): "
        "setattr(entry, key, value)\n  file.write(entry.tobuf())\n"
        "add('1.in'); add('1.out')\n" +
        lines + "\nfile.write(bytes(1024))";
    EXPECT_EQ(python.run({"-c", script, cli.files / "bad.tar"}).err, "");
    return cli.run({"validate", "bad.tar"});
  }
};

TEST_F(Archives, AreKnownByContentAndMayHaveATopFolder) {
  cli.files.write_all("top/문제", changed(kLegacyScoring, {{"../__MACOSX/._problem.yaml", ""}}));
  fs::create_symlink("../a/1.in", cli.files / "top/문제/data/secret/b/2.in");
  fs::create_symlink("../a/1.ans", cli.files / "top/문제/data/secret/b/2.ans");
  for (const char* name : {"p.zip", "p.tar.gz"}) {
    pack_archive(cli.files / "top", cli.files / name);
    fs::rename(cli.files / name, cli.files / "download");
    EXPECT_THAT(results({kTwice, printing("n > 1 ? 2 * n : 0")}, "download"),
                ElementsAre("AC 100/100", "WA 0/100"))
        << name;
  }
}

TEST_F(Archives, AreNamedInErrorsInPlaceOfTheCache) {
  set({{"problem.yaml", "limits: {memory: lots}"}});
  pack_archive(cli.files / "problem", cli.files / "p.zip");
  EXPECT_THAT(cli.run({"validate", "p.zip"}).err, testing::StartsWith("p.zip/problem.yaml:1:18: "));
  cli.files.write("cut.zip", cli.files.read("p.zip").substr(0, 50));
  EXPECT_THAT(cli.run({"validate", "cut.zip"}).err, testing::StartsWith("cannot unpack cut.zip: "));
}

TEST_F(Archives, CannotReachOutsideOrGrowPastTheLimit) {
  const std::string outside = cli.files / "outside";
  fs::create_directory(outside);
  const std::vector<std::pair<std::string, const char*>> cases{
      {"add('a/../../x')", "lies outside"},
      {"add('" + outside + "/x')", "lies outside"},
      {"add('2.in', type=SYMTYPE, linkname='" + outside + "')", "leads to nothing in the archive"},
      {"add('a', type=SYMTYPE, linkname='.'); add('b', type=SYMTYPE, linkname='a/..')",
       "leads to nothing in the archive"},
      {"add('a', type=SYMTYPE, linkname='" + outside + "'); add('a/x')", "File exists"},
      // It leads nowhere while it is unpacked, and may lead anywhere once the folder is moved.
      {"add('a', type=SYMTYPE, linkname='.'); add('b', type=SYMTYPE, "
       "linkname='a/../x/../content/1.in')",
       "leads to nothing in the archive"},
      {"add('a', type=SYMTYPE, linkname='a')", "leads to nothing in the archive"},
      {"add('2.in', type=LNKTYPE, linkname='../x')", "lies outside"},
      {"add('pipe', type=FIFOTYPE)", "is no file, folder or link"},
      {"add('huge', size=5 << 30)", "expands to more than 4 GiB"}};
  EXPECT_EQ(load_tar("").exit_code, 0);
  for (const auto& [lines, message] : cases) {
    const Finished result = load_tar(lines);
    EXPECT_EQ(result.exit_code, 2) << lines;
    EXPECT_THAT(result.err, HasSubstr(message)) << lines;
  }
  EXPECT_TRUE(fs::is_empty(outside));
}

}  // namespace
}  // namespace judge::test

#include "server/judge0/unzip.hpp"

#include "base/archive.hpp"
#include "base/text.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"
#include "support/zip.hpp"

namespace judge::server::judge0 {
namespace {

using namespace test;

std::string unzip_fault(const std::string& bytes) {
  return input_error_of([&] { std::ignore = unzip(bytes); });
}

std::string packed(const Scratch& files) {
  pack_archive(files / "folder", files / "folder.zip");
  return files.read("folder.zip");
}

TEST(Judge0Unzip, KeepsFilesAndEmptyFolders) {
  EXPECT_EQ(unzip(zip_of({{"./a/b.txt", "1"}, {"a/", ""}, {"out/classes/", ""}})),
            (Files{{"a/b.txt", "1"}, {"out/classes/.keep", ""}}));
  EXPECT_THAT(unzip(zip_of({})), IsEmpty());
}

TEST(Judge0Unzip, RefusesWhatCouldLeaveItsFolder) {
  EXPECT_THAT(unzip_fault(zip_of({{"a/../../b", ""}})), HasSubstr("outside the archive"));
  EXPECT_THAT(unzip_fault(zip_of({{"/b", ""}})), HasSubstr("outside the archive"));
  EXPECT_THAT(unzip_fault(zip_of({{"a", ""}, {"a/b", ""}})), HasSubstr("both a file and a folder"));
  const Scratch files;
  files.write("folder/file", "");
  fs::create_symlink("file", files / "folder/link");
  EXPECT_THAT(unzip_fault(packed(files)), HasSubstr("\"link\", which is no plain file"));
}

TEST(Judge0Unzip, RefusesADamagedZipAndLeavesNoFileOut) {
  const std::string zip = zip_of({{"a", "first"}, {"b", "second"}});
  EXPECT_THAT(unzip_fault(replace_all(zip, "first", "frist")), HasSubstr("CRC"));
  std::string damaged = zip;
  damaged[zip.find("PK\x03\x04", 1)] = 'x';
  for (std::size_t size = 0; size <= zip.size(); ++size)
    EXPECT_THAT(unzip_fault(damaged.substr(0, size)), HasSubstr("cannot be unzipped")) << size;
}

TEST(Judge0Unzip, IsBounded) {
  const Scratch files;
  files.write("folder/zeros", std::string(kMostUnzipped + 1, '\0'));
  EXPECT_EQ(unzip_fault(packed(files)), "unzips to more than 10 MiB");
  Files many;
  for (int i = 0; i < 1001; ++i) many[std::to_string(i) + "/file"];
  EXPECT_THAT(unzip_fault(zip_of(many)), HasSubstr("more than 2000 files and folders"));
  EXPECT_THAT(unzip_fault(zip_of({{repeat("n", 256), ""}})), HasSubstr("over 255 bytes"));
}

TEST(Judge0Unzip, NoNameAndNoDamageGivesAPathThatIsNotPlain) {
  check_property([] {
    std::string zip = zip_of({{any_text_of("ab../\\").substr(0, 8), "1"}, {"b", "2"}});
    if (*rc::gen::arbitrary<bool>())
      zip[any_number(0, static_cast<int>(zip.size()) - 1)] = *rc::gen::arbitrary<char>();
    Files files;
    std::ignore = input_error_of([&] { files = unzip(zip); });
    for (const auto& file : files) {
      for (const std::string& part : split(file.first, '/'))
        RC_ASSERT((!part.empty() && part != "." && part != ".."));
    }
  });
}

}  // namespace
}  // namespace judge::server::judge0

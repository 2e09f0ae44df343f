#include "base/extract.hpp"

#include "base/archive.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"
#include "support/zip.hpp"

namespace judge::test {
namespace {

std::string extract_fault(const std::string& bytes, bool is_lenient) {
  const Scratch files;
  const TemporaryFolder folder(files.path());
  return input_error_of(
      [&] { extract_archive(files.write("a", bytes), folder.path(), {.is_lenient = is_lenient}); });
}

TEST(Extract, RefusesAZipWithoutItsCentralDirectory) {
  std::string zip = zip_of({{"1.in", "1"}, {"2.in", "2"}, {"3.in", "3"}});
  const std::string whole = zip;
  zip[zip.find("PK\x03\x04", 1)] = 'x';  // a streaming reader goes on to the next entry
  zip.resize(zip.find("PK\x05\x06"));
  for (const bool is_lenient : {false, true}) {
    EXPECT_EQ(extract_fault(whole, is_lenient), "(no error)");
    EXPECT_EQ(extract_fault(zip_of({}), is_lenient), "(no error)");
    EXPECT_EQ(extract_fault(zip, is_lenient), "the list of its files is not at its end");
  }
}

TEST(Extract, RefusesATarThatStopsBetweenTwoEntries) {
  const Scratch files;
  files.write_all("folder", {{"1.in", "1"}, {"2.in", "2"}});
  pack_archive(files / "folder", files / "a.tar");
  const std::string tar = files.read("a.tar");
  for (const bool is_lenient : {false, true}) {
    EXPECT_EQ(extract_fault(tar, is_lenient), "(no error)");
    EXPECT_EQ(extract_fault(tar.substr(0, tar.find("2.in")), is_lenient), "it is cut short");
  }
}

TEST(Extract, StaysInsideItsFolderWhateverTheBytes) {
  const Scratch files;
  check_property([&] {
    std::string zip =
        zip_of({{any_text_of("a./\\\xb0") + "x", "one"}, {any_text_of("a./"), "two"}});
    if (any_number(0, 1) == 0) zip[any_number(0, static_cast<int>(zip.size()) - 1)] ^= 0x55;
    const TemporaryFolder folder(files.path());
    try {
      extract_archive(files.write("a.zip", zip), folder.path(),
                      {.is_lenient = any_number(0, 1) == 0, .most_bytes = 100, .most_entries = 10});
    } catch (const InputError& error) {
      RC_ASSERT(error.what()[0] != '\0');
    }
    RC_ASSERT(std::distance(fs::directory_iterator(files.path()), {}) == 2);
  });
}

}  // namespace
}  // namespace judge::test

#include "base/store.hpp"

#include <thread>

#include "base/hash.hpp"
#include "support/expect.hpp"
#include "support/scratch.hpp"

namespace judge::test {
namespace {

/// Stores a mebibyte through a Store of its own, and lets the clock tick.
fs::path add_old_blob(const Scratch& cache, char filler) {
  Store store(cache.path(), kGiB);
  fs::path path = store.path_of(store.put_text(std::string(kMiB, filler)));
  std::this_thread::sleep_for(std::chrono::milliseconds(25));
  return path;
}

TEST(Store, RecallsAcrossProcesses) {
  const Scratch cache;
  const std::string key = sha256_hex("work");
  {
    Store store(cache.path(), kGiB);
    EXPECT_FALSE(store.recall(key));
    store.remember(key, "result");
  }
  Store store(cache.path(), kGiB);
  EXPECT_EQ(store.recall(key), "result");
}

TEST(Store, ForgetsAndRepairsADamagedEntryOfAnySize) {
  const Scratch cache;
  Store store(cache.path(), kGiB);
  for (const Bytes size : {Bytes{6}, 3 * kMiB}) {
    const std::string text(size, 'a');
    for (const std::string& damaged : {std::string("aa"), 'b' + text.substr(1)}) {
      const Blob blob = store.put_text(text);
      fs::permissions(store.path_of(blob), fs::perms::owner_all);
      write_all(create_file(store.path_of(blob), 0444), damaged, "damage");
      EXPECT_FALSE(store.holds(blob));
      EXPECT_TRUE(read_whole(open_file(store.path_of(store.put_text(text)))) == text);
    }
  }
}

TEST(Store, AddsNothingVisibleToAFolder) {
  const Scratch files;
  files.write("draft/seal/judge.yaml", "");
  Store store(files / "cache", kGiB);
  store.put_folder(sha256_hex("work"), files / "draft");
  std::vector<std::string> visible;
  for (const auto& entry : fs::directory_iterator(store.find_folder(sha256_hex("work")).value())) {
    if (!is_junk(entry.path().filename())) visible.push_back(entry.path().filename());
  }
  EXPECT_THAT(visible, ElementsAre("seal"));
}

TEST(Store, TheNameOfAnEntryCannotBeGuessedFromItsContent) {
  const auto name_in_a_new_cache = [] {
    const Scratch cache;
    Store store(cache.path(), kGiB);
    return store.path_of(store.put_text("YES\n")).filename();
  };
  EXPECT_NE(name_in_a_new_cache(), name_in_a_new_cache());
}

TEST(Store, DropsTheLeastRecentlyUsedToStayWithinItsLimit) {
  const Scratch cache;
  const fs::path oldest = add_old_blob(cache, 'a');
  const fs::path older = add_old_blob(cache, 'b');
  {
    Store store(cache.path(), 2 * kMiB + kMiB / 2);
    store.put_text(std::string(kMiB, 'a'));
    store.put_text(std::string(kMiB, 'c'));
  }
  EXPECT_TRUE(fs::exists(oldest));
  EXPECT_FALSE(fs::exists(older));
}

TEST(Store, KeepsWhatAnotherOpenStoreHasUsed) {
  const Scratch cache;
  const fs::path used = add_old_blob(cache, 'a');
  const fs::path unused = add_old_blob(cache, 'b');
  Store busy(cache.path(), kGiB);
  busy.put_text(std::string(kMiB, 'a'));
  Store(cache.path(), kGiB).trim(0);
  EXPECT_TRUE(fs::exists(used));
  EXPECT_FALSE(fs::exists(unused));
}

TEST(Store, IsSafeWhileOthersAddAndTrim) {
  const Scratch cache;
  std::vector<std::jthread> users;
  users.reserve(4);
  for (int user = 0; user < 4; ++user) {
    users.emplace_back([&] {
      for (int round = 0; round < 100; ++round) {
        Store store(cache.path(), 1);
        const std::string text = std::to_string(round % 3);
        const fs::path path = store.path_of(store.put_text(text));
        std::this_thread::yield();
        EXPECT_EQ(read_whole(open_file(path)), text);
      }
    });
  }
}

TEST(StoredNotes, CountAsMissingWhenDamaged) {
  const Scratch files;
  Store store(files / "cache", kGiB);
  store.remember("key", "result");
  const fs::path note = *fs::directory_iterator(store.root() / "notes");
  const std::string whole = read_whole(open_file(note));
  for (const std::string& damaged :
       {std::string(), whole.substr(0, whole.size() - 1), whole + 'x'}) {
    fs::remove(note);
    write_all(create_file(note, 0444), damaged, "damage");
    EXPECT_FALSE(store.recall("key"));
  }
}

}  // namespace
}  // namespace judge::test

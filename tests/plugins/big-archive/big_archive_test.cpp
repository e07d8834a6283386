#include <gtest/gtest.h>

#include <wayside/plugin.hpp>
#include <wayside/testing.hpp>

#include "big_writer.hpp"

namespace wayside::testing {
namespace {

using namespace std::string_literals;

// Any plugin will do to show what a path into an archive reads as.
class FileReader final : public v1::IPlugin {
  Result<Content> load(v1::IHost& host, const Request& request) override { return host.read(request.source); }
};

class BigArchive : public ::testing::Test {
 protected:
  // The file's bytes, or the error.
  std::string read(const std::string& path) {
    const auto bytes = host.load<Bytes>(path);
    return bytes ? std::string(bytes->chars()) : messages(bytes);
  }
  void expect_error(const std::string& path, const std::string& part) {
    const std::string got = read(path);
    EXPECT_NE(got.find(part), std::string::npos) << got;
  }

  TestHost host{{.linked_plugins = {{"format = 1\nid = 'reader'\nversion = '1.0.0'\n[[loader]]\nkind = 'bytes'",
                                     plugin_entry<FileReader>}}}};
};

TEST_F(BigArchive, ReadsAsAFolderWhateverTheCaseAndSeparators) {
  for (const char* signature : {"BIGF", "BIG4"}) {
    host.write("game.big", big_archive({{"Maps\\One\\a.txt", "first"}, {"Maps\\b.txt", "second"}}, signature));
    EXPECT_EQ(read("game.big/Maps/One/a.txt"), "first");
    EXPECT_EQ(read("GAME.BIG\\maps\\B.TXT"), "second");
    const Listing maps = *host.list("game.big/Maps");
    ASSERT_EQ(maps.entries().size(), 2U);
    EXPECT_EQ(maps.entries()[0].name, "One");
    EXPECT_TRUE(maps.entries()[0].is_folder);
  }
}

TEST_F(BigArchive, TheLastOfTwoEqualNamesCounts) {
  host.write("game.big", big_archive({{"a.txt", "old"}, {"a.txt", "new"}}));
  EXPECT_EQ(read("game.big/a.txt"), "new");
}

TEST_F(BigArchive, AnEmptyEntryIsEmptyAndAWindowsNameIsDecoded) {
  host.write("game.big", big_archive({{"empty", ""}, {"Stra\xDF\x65.txt", "road"}}));
  EXPECT_EQ(read("game.big/empty"), "");
  EXPECT_EQ(read("game.big/Stra\xC3\x9F\x65.txt"), "road");
}

TEST_F(BigArchive, UnpacksBareRefPackButLeavesAMapsWrapperOn) {
  const std::string packed = "\x10\xFB\0\0\x04\x01\0z\xFC"s;
  host.write("game.big", big_archive({{"bare", packed}, {"wrapped", "EAR\0\4\0\0\0"s + packed}}));
  EXPECT_EQ(read("game.big/bare"), "zzzz");
  EXPECT_EQ(read("game.big/wrapped"), "EAR\0\4\0\0\0"s + packed);
}

TEST_F(BigArchive, ReadsALongIndex) {
  std::vector<std::pair<std::string, std::string>> files;
  files.reserve(1500);
  for (int i = 0; i < 1500; ++i) files.emplace_back(std::string(100, 'n') + std::to_string(i), std::to_string(i));
  host.write("game.big", big_archive(files));
  EXPECT_EQ(host.list("game.big")->entries().size(), files.size());
  EXPECT_EQ(read("game.big/" + files.back().first), "1499");
}

TEST_F(BigArchive, ACutOffArchiveSaysWhereAndKeepsItsWholeFiles) {
  const std::string whole = big_archive({{"a", "first"}, {"b", "second"}});
  host.write("game.big", whole.substr(0, whole.size() - 2));
  EXPECT_EQ(read("game.big/a"), "first");
  expect_error("game.big/b", "at byte 41: 'b' has 6 bytes, but the archive ends after 4");
  host.write("game.big", whole.substr(0, 30));
  expect_error("game.big/a", "at byte 26: entry 2 of 2 has no complete path");
  host.write("game.big", whole.substr(0, 10));
  expect_error("game.big/a", "at byte 10: the archive is cut off in its header");
}

TEST_F(BigArchive, FoldersUnpackedEntriesAndArchivesWithinArchivesHaveLimits) {
  host.configure({.limits = {.file_bytes = 1000, .depth = 8}});
  host.write("game.big", big_archive({{"1/2/3/4/5/6/7/8/9/a", ""}}));
  expect_error("game.big/a", "at byte 16: 9 levels of folders are over the limit of 8");
  // One literal, and then 1,028 copies of it.
  host.write("game.big", big_archive({{"a", "\x10\xFB\0\x04\x05\xCD\0\0\xFFz\xFC"s}}));
  expect_error("game.big/a", "1029 unpacked bytes are over the limit of 1000");

  std::string nest = big_archive({{"a", "core"}});
  std::string path = "a";
  for (int level = 1; level <= 12; ++level) {
    nest = big_archive({{"b.big", nest}});
    path.insert(0, "b.big/");
    host.write("game.big", nest);
    if (level == 2) {
      EXPECT_EQ(read("game.big/" + path), "core");
    }
  }
  expect_error("game.big/" + path, "limits.depth");
}

TEST_F(BigArchive, AnAbsurdCountFailsAtTheEndOfTheRealIndex) {
  host.write("game.big", big_archive({{"a", "first"}}).replace(8, 4, "\xFF\xFF\xFF\xFF"));
  expect_error("game.big/a", "at byte 26: entry 2 of 4294967295");
}

TEST_F(BigArchive, IsKnownByItsFirstBytesUnderAnyName) {
  for (const char* signature : {"BIGF", "BIG4"}) {
    host.write("!Mod.gib", big_archive({{"a.txt", signature}}, signature));
    EXPECT_EQ(read("!Mod.gib/a.txt"), signature);
  }
}

}  // namespace
}  // namespace wayside::testing

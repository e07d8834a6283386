// Odd ZIP archives are put together here byte by byte, and packed ones by libarchive's writer.
#include <clocale>
#include <thread>

#include <archive.h>
#include <archive_entry.h>
#include <gmock/gmock.h>

#include <wayside/plugin.hpp>
#include <wayside/testing.hpp>

#include "support/zip.hpp"

namespace wayside::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr int encrypted = 1;
constexpr int utf8_name = 0x800;

std::string packed(const std::string& format, const std::vector<ZipEntry>& files, const char* options = "") {
  const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(utf8);
  std::string out(std::size_t{4} << 20U, '\0');
  std::size_t size = 0;
  archive* writer = archive_write_new();
  archive_write_set_format_by_name(writer, format.c_str());
  archive_write_set_options(writer, options);
  archive_write_set_bytes_per_block(writer, 0);
  archive_write_open_memory(writer, out.data(), out.size(), &size);
  for (const ZipEntry& file : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, file.name.c_str());
    archive_entry_set_filetype(entry, file.is_link ? AE_IFLNK : file.name.ends_with('/') ? AE_IFDIR : AE_IFREG);
    archive_entry_set_size(entry, file.is_link ? 0 : std::ssize(file.data));
    if (file.is_link) archive_entry_set_symlink(entry, file.data.c_str());
    archive_write_header(writer, entry);
    if (!file.is_link) archive_write_data(writer, file.data.data(), file.data.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  uselocale(before);
  freelocale(utf8);
  return out.substr(0, size);
}

class FileReader final : public v1::IPlugin {
  Result<Content> load(v1::IHost& host, const Request& request) override { return host.read(request.source); }
};

HostOptions with_reader() {
  return {.linked_plugins = {
              {"format = 1\nid = 'reader'\nversion = '1.0.0'\n[[loader]]\nkind = 'bytes'", plugin_entry<FileReader>}}};
}

class Zip : public ::testing::Test {
 protected:
  /// The file's bytes, or the error.
  std::string read(const std::string& path) {
    const auto file = host.load<Bytes>(path);
    return file ? std::string(file->chars()) : messages(file);
  }

  TestHost host{with_reader()};
};

class EachFormat : public Zip, public ::testing::WithParamInterface<const char*> {
 protected:
  void pack(const std::vector<ZipEntry>& files) { host.write("/mod.pak", packed(GetParam(), files)); }
};

INSTANTIATE_TEST_SUITE_P(Archives, EachFormat, ::testing::Values("zip", "7zip"));

TEST_P(EachFormat, ReadsAsAFolderUnderAnyName) {
  pack({{"Hut/", ""}, {"Hut/a.txt", "first"}, {"Hut/empty", ""}, {"\u99C5/b.txt", "second"}});
  EXPECT_EQ(read("/mod.pak/\u99C5/b.txt"), "second") << "in the C locale, too";
  EXPECT_EQ(read("/mod.pak/hut\\A.TXT"), "first");
  EXPECT_EQ(read("/mod.pak/Hut/empty"), "");
  EXPECT_EQ(host.list("/mod.pak")->entries().size(), 2U);
}

TEST_P(EachFormat, AChangedArchiveIsReadAgain) {
  for (const char* text : {"one", "other"}) {
    pack({{"a", text}});
    EXPECT_EQ(read("/mod.pak/a"), text);
  }
}

TEST_P(EachFormat, AnArchiveMayHoldAnother) {
  pack({{"inner", packed(GetParam(), {{"a", "deep"}})}});
  EXPECT_EQ(read("/mod.pak/inner/a"), "deep");
}

TEST_P(EachFormat, NoEntryReachesOutside) {
  host.write("/secret", "outside");
  pack({{"link", "/secret", 0, true}, {"../secret", "climbed"}, {"/rooted", "absolute"}});
  EXPECT_THAT(read("/mod.pak/link"), HasSubstr("'link' cannot be read: it is a link"));
  EXPECT_EQ(read("/mod.pak/secret"), "climbed");
  EXPECT_EQ(read("/mod.pak/rooted"), "absolute");
  EXPECT_EQ(read("/secret"), "outside");
}

TEST_P(EachFormat, AnEntryPastTheLimitIsRefusedAndThoseBeforeItRead) {
  host.configure({.limits = {.file_bytes = 10'000}});
  pack({{"small", "fits"}, {"huge", std::string(1'000'000, 'a')}});
  EXPECT_THAT(read("/mod.pak/huge"), AllOf(HasSubstr("1000000 unpacked bytes"), HasSubstr("limits.file_bytes")));
  EXPECT_EQ(read("/mod.pak/small"), "fits");
}

TEST_P(EachFormat, DamageIsNeverASilentMisread) {
  const std::string text = "the text of the entry";
  const std::string whole = packed(GetParam(), {{"a", text}});
  int copies = 0;
  for (const std::string& damaged : with_each_byte_damaged(whole)) {
    const std::string name = "/" + std::to_string(++copies) + "mod.pak";
    host.write(name, damaged);
    const auto file = host.load<Bytes>(name + "/a");
    EXPECT_TRUE(file ? file->chars() == text : messages(file).find("mod.pak") != std::string::npos) << messages(file);
  }
  host.write("/cut.pak", whole.substr(0, whole.size() - 30));
  EXPECT_THAT(read("/cut.pak/a"), HasSubstr("cut off"));
}

TEST_P(EachFormat, ManyEntriesAreReadBackwardsByTwoThreads) {
  constexpr int count = 2000;
  std::vector<ZipEntry> files;
  files.reserve(count);
  for (int i = 0; i < count; ++i) files.push_back({std::to_string(i), std::string(500, 'a') + std::to_string(i)});
  pack(files);
  std::vector<std::jthread> threads;
  for (const std::size_t first : {1U, 2U}) {
    threads.emplace_back([&, first] {
      for (std::size_t back = first; back <= count; back += 2) {
        ASSERT_EQ(read("/mod.pak/" + files[count - back].name), files[count - back].data);
      }
    });
  }
}

TEST_F(Zip, ASolidArchiveIsUnpackedOnlyAsFarAsTheLimit) {
  host.configure({.limits = {.file_bytes = 10'000}});
  host.write("/a.7z", packed("7zip", {{"huge", std::string(1'000'000, 'a')}, {"behind", "text"}}));
  EXPECT_THAT(read("/a.7z/behind"), HasSubstr("1000004 unpacked bytes, with the entries before it"));
}

TEST_F(Zip, BackslashesPartFolders) {
  host.write("/a.zip", stored_zip({{"Route\\", ""}, {"Route\\Sub/a.csv", "route"}}));
  EXPECT_EQ(read("/a.zip/Route/Sub/a.csv"), "route");
}

TEST_F(Zip, JapaneseNamesKeepTheLettersThatEndInABackslash) {
  host.write("/a.zip", stored_zip({{"\x93\x8C\x8B\x9E\\\x95\x5C.bmp", "legacy"}, {"\u00E9", "marked", utf8_name}}));
  EXPECT_EQ(read("/a.zip/\u6771\u4EAC/\u8868.bmp"), "legacy");
  EXPECT_EQ(read("/a.zip/\u00E9"), "marked");
}

TEST_F(Zip, WesternNamesAreInTheCodePageOfDos) {
  host.write("/a.zip", stored_zip({{"Br\x81"
                                    "cke/Gr\x94\xE1"
                                    "e.csv",
                                    "bridge"},
                                   {"caf\x82.csv", "house"}}));
  EXPECT_EQ(read("/a.zip/Br\u00FCcke/Gr\u00F6\u00DFe.csv"), "bridge");
  EXPECT_EQ(read("/a.zip/caf\u00E9.csv"), "house");
}

TEST_F(Zip, TheConfigurationCanNameTheCodePage) {
  Configuration configuration;
  configuration.plugins["archives"].parameters = {{"encoding", "cp852"}};
  host.configure(configuration);
  host.write("/a.zip", stored_zip({{"\x9D\xA2"
                                    "d\xAB",
                                    "town"}}));
  EXPECT_EQ(read("/a.zip/\u0141\u00F3d\u017A"), "town");
}

TEST_F(Zip, AnEncryptedEntrySaysSoAndTheOthersRead) {
  host.write("/a.zip", stored_zip({{"locked", std::string(20, 'x'), encrypted}, {"open", "text"}}));
  EXPECT_THAT(read("/a.zip/locked"), HasSubstr("'locked' cannot be read: it is encrypted"));
  EXPECT_EQ(read("/a.zip/open"), "text");
}

TEST_F(Zip, AnEntryIsFoundWhateverItsHeaderHolds) {
  const std::string extra = little(2, {0xCAFE, 1000}) + std::string(960, ' ') + "PK\3\4" + std::string(36, ' ');
  host.write("/a.zip", stored_zip({{"a", "PK\3\4"}, {"b", "second"}}, extra));
  EXPECT_EQ(read("/a.zip/b"), "second");
  for (const char* options : {"zip64", "compression=store"}) {
    host.write("/b.zip", packed("zip", {{"a", "PK\7\10 first"}, {"b", "second"}}, options));
    EXPECT_EQ(read("/b.zip/a") + read("/b.zip/b"), "PK\7\10 firstsecond") << options;
  }
}

TEST_F(Zip, EntriesCannotShareTheirBytes) {
  constexpr std::size_t header = 31;               // With a name of one letter.
  constexpr std::size_t last_offset = 4 + 1 + 22;  // From the end: that field, the name, and the closing record.
  const ZipEntry inner{"b", std::string(1000, 'b')};
  std::string file = stored_zip({{"a", stored_zip({inner}).substr(0, header + 1000)}, inner});
  host.write("/apart.zip", file);
  EXPECT_EQ(read("/apart.zip/a").size(), header + 1000);
  host.write("/a.zip", file.replace(file.size() - last_offset, 4, little(4, {header})));
  EXPECT_THAT(read("/a.zip/a"), AllOf(HasSubstr("'a' cannot be read"), HasSubstr("runs into the next entry")));
  EXPECT_EQ(read("/a.zip/b"), inner.data);
}

TEST_F(Zip, AnEmptyArchiveIsAnEmptyFolder) {
  host.write("/a.zip", stored_zip({}));
  EXPECT_TRUE(host.list("/a.zip")->entries().empty());
}

}  // namespace
}  // namespace wayside::testing

// `pack`, `install` and `remove`.
#include <archive.h>
#include <archive_entry.h>
#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

struct Entry {
  std::string name;
  std::string bytes;  ///< For a link, where it leads.
  unsigned type = AE_IFREG;
};

class Packages : public ProgramTest {
 protected:
  Packages() {
    std::filesystem::copy_file(test_library("plain-c"), scratch / "first.so");
    std::filesystem::copy_file(test_library("plain-c-rebuilt"), scratch / "second.so");
  }

  static std::string manifest(const std::string& version, const std::string& id = "mine",
                              const std::string& library = "mine.so", const std::string& more = {}) {
    return "format = 1\nid = '" + id + "'\nversion = '" + version + "'\nlibrary = '" + library + "'\n" + more + "\n" +
           loader("note", "note");
  }

  /// An archive as another program would make it.
  std::string zipped(const std::vector<Entry>& entries) const {
    archive* writer = archive_write_new();
    archive_write_set_format_zip(writer);
    archive_write_open_filename(writer, (scratch / "made.zip").c_str());
    for (const auto& [name, bytes, type] : entries) {
      archive_entry* entry = archive_entry_new();
      archive_entry_set_pathname(entry, name.c_str());
      archive_entry_set_mode(entry, type | 0644U);
      if (type == AE_IFLNK) archive_entry_set_symlink(entry, bytes.c_str());
      if (type == AE_IFREG) archive_entry_set_size(entry, std::ssize(bytes));
      EXPECT_EQ(archive_write_header(writer, entry), ARCHIVE_OK) << name;
      if (type == AE_IFREG) archive_write_data(writer, bytes.data(), bytes.size());
      archive_entry_free(entry);
    }
    archive_write_free(writer);
    return read("made.zip");
  }
  /// Version 2, with further entries.
  std::string second(std::vector<Entry> entries = {}, const std::string& text = manifest("2")) const {
    entries.insert(entries.begin(), {{"mine/plugin.toml", text}, {"mine/mine.so", read("second.so")}});
    return zipped(entries);
  }

  Ran install(const std::string& bytes, const std::string& more = {}) const {
    write("p.zip", bytes);
    return shell("wayside install p.zip " + more);
  }
  void install_first() const {
    const Ran ran =
        install(zipped({{"plugin.toml", manifest("1")}, {"mine.so", read("first.so")}, {"old.txt", "old"}}));
    ASSERT_EQ(ran.status, 0) << ran.err;
  }
  void lay_out(const std::string& folder, const std::string& text) const {
    write(folder + "/plugin.toml", text);
    write(folder + "/mine.so", read("first.so"));
  }

  /// Every file under the user's plugin folder, and every folder directly in it that is hidden.
  [[nodiscard]] Texts installed() const {
    Texts names;
    for (const auto& each : std::filesystem::recursive_directory_iterator(scratch / own)) {
      const std::string name = each.path().lexically_relative(scratch / own);
      if (!each.is_directory() || name.starts_with('.')) names.push_back(name);
    }
    std::sort(names.begin(), names.end());
    return names;
  }
  /// "c1" from the first library and "c2" from the second.
  std::string answer() {
    options.plugin_folders = {scratch / own};
    end_host();
    return trail(load("a.note"));
  }
  void expect_refusal(const std::string& bytes, const std::string& words) {
    const Ran ran = install(bytes);
    EXPECT_EQ(ran.status, 1) << words;
    EXPECT_THAT(ran.err, HasSubstr(words));
    EXPECT_THAT(installed(), ElementsAre("mine/mine.so", "mine/old.txt", "mine/plugin.toml")) << words;
    EXPECT_EQ(answer(), "c1") << words;
  }

  const std::string own = ".local/share/wayside/plugins";
};

TEST_F(Packages, APluginIsPackedInstalledUsedAndRemoved) {
  lay_out("build/plugins/any", manifest("1"));
  for (const char* name : {"data/b\xC3\xA4ume.txt", "mine.dll", "tool", ".env", ".DS_Store"}) {
    write(std::string("build/plugins/any/") + name, name);
  }
  write("build/plugins/any/empty", "");
  Ran ran = shell(
      "chmod +x build/plugins/any/tool; ln -s mine.dll build/plugins/any/link\n"
      "LC_ALL=C wayside pack build/plugins -o p.zip && LC_ALL=C wayside install p.zip && test -x " +
      own + "/mine/tool -a ! -L " + own + "/mine/link");
  EXPECT_EQ(ran.status, 0);
  EXPECT_EQ(ran.err, "build/plugins/any/.env: warning: it is hidden, so it is not packed\n");
  EXPECT_THAT(installed(), ElementsAre("mine/data/b\xC3\xA4ume.txt", "mine/empty", "mine/link", "mine/mine.dll",
                                       "mine/mine.so", "mine/plugin.toml", "mine/tool"));
  EXPECT_EQ(read(own + "/mine/link"), "mine.dll");
  EXPECT_EQ(answer(), "c1");
  // The first entry's name follows a header of 30 bytes, in which bit 11 of the flags at byte 6 marks it as UTF-8.
  EXPECT_EQ(read("p.zip").substr(30, 10), "mine/data/");
  EXPECT_EQ(read("p.zip")[7] & 8, 8);

  ran = shell("wayside remove mine");
  EXPECT_EQ(ran.out, "Removed mine 1\n");
  EXPECT_THAT(installed(), IsEmpty());
}

TEST_F(Packages, TheSameFolderPacksToTheSameBytes) {
  lay_out("one", manifest("1"));
  const Ran ran = shell(
      "mkdir two; for n in a b c; do echo $n >one/$n; done; for n in c b a mine.so plugin.toml; do cp one/$n two; "
      "done\n"
      "touch -d 2001-01-01 two/*; chmod 600 two/*; TZ=AAA-14 LC_ALL=C wayside pack one -o one.zip\n"
      "cd two; export TZ=BBB+11 LC_ALL=C.UTF-8; wayside pack . -o two.zip; sleep 2; wayside pack . -o two.zip");
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_GT(read("one.zip").size(), 1000);
  EXPECT_TRUE(read("one.zip") == read("two/two.zip"));
}

TEST_F(Packages, PackRefusesWhatCouldNotBeInstalledOrWouldLoseAFile) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"rm p/mine.so", "its library 'mine.so' is not among its files; build the plugin"},
      {"rm p/plugin.toml", "there is no plugin.toml here"},
      {"mkdir q; mv p q/a; cp -r q/a q/b; mv q p", "it holds 2 plugins"},
      {"sed -i 's|mine.so|../first.so|' p/plugin.toml", "plugin.toml:4: error: 'library' leads out of its folder"},
      {"ln -s ../a.note p/secret", "p/secret: error: this link leads to no file in the plugin's folder"},
      {"mkfifo p/pipe", "p/pipe: error: it is not a regular file"},
      {"touch p/a p/A", "names must differ by more than their case"},
      {"touch 'p/a\\b'", "a backslash separates folders"},
      {"truncate -s 2G p/huge", "more than 1 GiB"},
      {"echo data >p/out.zip", "this is one of the plugin's files"}};
  for (const auto& [change, words] : cases) {
    std::filesystem::remove_all(scratch / "p");
    lay_out("p", manifest("1"));
    const Ran ran = shell(change + "; wayside pack p -o p/out.zip");
    EXPECT_EQ(ran.status, 1) << change;
    EXPECT_THAT(ran.err, HasSubstr(words));
  }
  EXPECT_EQ(read("p/out.zip"), "data\n");
  EXPECT_EQ(shell("wayside pack p -o p/plugin.toml").status, 2);
}

TEST_F(Packages, ArchivesInstallAsPeopleMakeThem) {
  for (const std::string top : {"", "./", "Mine 2.0/", "release/linux/mine/", "mine\\"}) {
    const std::string slash = top.ends_with('\\') ? "\\" : "/";
    const std::string data = std::string(top).append("data").append(slash);
    const Ran ran = install(zipped({{"__MACOSX/mine/._plugin.toml", "fork"},
                                    {top + ".DS_Store", "view"},
                                    {data, "", top.ends_with('\\') ? AE_IFREG : AE_IFDIR},
                                    {data + "plugin.toml", "a sample"},
                                    {top + "mine.so", read("second.so")},
                                    {top + "plugin.toml", manifest("2", "mine", ".\\mine.so")}}));
    EXPECT_EQ(ran.err, "") << top;
    EXPECT_THAT(installed(), ElementsAre("mine/data/plugin.toml", "mine/mine.so", "mine/plugin.toml")) << top;
    EXPECT_EQ(answer(), "c2");
    EXPECT_EQ(shell("wayside remove mine").status, 0);
  }
  EXPECT_THAT(install(second({{"README", "hello"}})).err, HasSubstr("outside 'mine/' is not installed: 'README'"));
}

TEST_F(Packages, AnyVersionReplacesEveryOtherUnderAnyFolderName) {
  lay_out(own + "/mine-9", manifest("9"));
  lay_out("work", manifest("8"));
  std::filesystem::create_directory_symlink(scratch / "work", scratch / own + "/linked");
  install_first();
  EXPECT_THAT(installed(), ElementsAre("mine/mine.so", "mine/old.txt", "mine/plugin.toml"));
  EXPECT_FALSE(exists(own + "/linked"));
  EXPECT_TRUE(exists("work/mine.so"));

  EXPECT_EQ(install(second()).out, "Installed mine 2 in " + scratch / own + "/mine, in place of 1\n");
  EXPECT_THAT(installed(), ElementsAre("mine/mine.so", "mine/plugin.toml"));
  EXPECT_EQ(answer(), "c2");
}

TEST_F(Packages, AFolderThatHoldsSomethingElseIsNotReplaced) {
  lay_out(own + "/mine", manifest("1", "other"));
  EXPECT_THAT(install(second()).err, HasSubstr("this is something else; move it away"));
  EXPECT_EQ(shell("wayside remove mine").status, 2);
  EXPECT_EQ(read(own + "/mine/plugin.toml"), manifest("1", "other"));
}

TEST_F(Packages, NothingIsWrittenOutsideThePluginsFolder) {
  install_first();
  for (const char* name : {"../out", "mine/../../out", "mine\\..\\..\\out", "mine/.. /out"}) {
    expect_refusal(second({{name, "x"}}), "leads out of its folder");
  }
  for (const std::string& name : Texts{scratch / "out", "C:\\out", "\\\\server\\out"}) {
    expect_refusal(second({{name, "x"}}), "is an absolute name");
  }
  expect_refusal(second({{"mine/link", scratch.path(), AE_IFLNK}, {"mine/link/out", "x"}}), "'mine/link' is a link");
  for (const char* id : {"..", ".", ".wayside-work"}) expect_refusal(second({}, manifest("2", id)), "with '.'");
  expect_refusal(second({}, manifest("2", "../out")), "p.zip/mine/plugin.toml:2: error: 'id' may hold only");
  expect_refusal(second({}, manifest("2", "mine", "../mine/mine.so")), "'library' leads out of its folder");
  expect_refusal(second({}, manifest("2", "mine", scratch / "second.so")), "'library' is an absolute name");
  EXPECT_EQ(shell("find . -name out").out, "");
  EXPECT_EQ(shell("wayside remove ..").status, 2);
}

TEST_F(Packages, ABadPackageLeavesTheOldVersionWhole) {
  install_first();
  expect_refusal("<html>", "this is not a ZIP archive");
  expect_refusal(zipped({}), "the archive is empty");
  expect_refusal(second().substr(0, 1000), "cut off");
  std::string damaged = second();
  damaged[damaged.size() / 2] ^= 0x55;
  expect_refusal(damaged, "'mine/mine.so' ");
  expect_refusal(zipped({{"mine.zip", second()}}), "if 'mine.zip' in it is the package");
  expect_refusal(second({{"other/plugin.toml", manifest("1", "other")}}), "it holds 2 plugins");
  expect_refusal(second({{"mine/MINE.so", "x"}}), "twice");
  expect_refusal(second({{"mine/mine.so/x", "x"}}), "twice");
  expect_refusal(second({{"mine/f\x81r", "x"}}), "is not UTF-8");
  expect_refusal(second({}, manifest("2", "mine", "gone.so")), "it lacks its library 'gone.so'");
  expect_refusal(second({{"mine/a.dll", "MZ\x90\3"}}, manifest("2", "mine", "a.dll")), "is a Windows DLL");
  expect_refusal(second({}, manifest("2", "mine", "mine.so", "min_host = '99'")), "needs Wayside 99 or later");
  expect_refusal(second({}, manifest("2", "mine", "")), "'library' names no file");
  expect_refusal(second({}, manifest("2", "mine", "mine.so", "[types.world]")), "one of Wayside's own types");
  expect_refusal(second({}, manifest("2", "mine", "mine.so", "types.t.arrays.a = { scalar = 'u8', length = 'b' }")),
                 "plugin.toml:5: error: 'length' names 'b'");
  expect_refusal(second({}, manifest("2") + std::string(17'000'000, '#')), "far too large");
  for (const char* id : {"plugin.toml", "aux"}) expect_refusal(second({}, manifest("2", id)), "so it cannot be");
  for (const char* name : {"mine/plugin.toml.", "mine/NUL.txt", "mine/a?/b", "mine/a:b"}) {
    expect_refusal(second({{name, "x"}}), "is a name that Windows does not allow");
  }

  write("p.zip", second());
  EXPECT_THAT(shell("ulimit -f 4; wayside install p.zip").err, HasSubstr("File too large"));
  EXPECT_THAT(installed(), ElementsAre("mine/mine.so", "mine/old.txt", "mine/plugin.toml"));
}

TEST_F(Packages, BombsAreRefused) {
  install_first();
  const std::string bomb = second({{"mine/zeros", std::string(std::size_t{65} << 20U, '\0')}});
  expect_refusal(bomb, "as a ZIP bomb's do");
  // An entry's unpacked size is at byte 24 of its record in the directory, and at byte 22 of its own header.
  const auto claiming = [&](const std::string& size) {
    std::string bytes = bomb;
    bytes.replace(bytes.rfind("PK\1\2") + 24, 4, size);
    return bytes.replace(bytes.find("mine/zeros") - 30 + 22, 4, size);
  };
  expect_refusal(claiming("\1\1\1\x7F"), "more than 1 GiB");
  expect_refusal(claiming({16, 0, 0, 0}), "'mine/zeros' ");

  std::string deep;
  for (int level = 0; level < 500; ++level) deep += "/a";
  std::vector<Entry> folders(110);
  for (std::size_t i = 0; i < folders.size(); ++i) folders[i].name = "mine/" + std::to_string(i) + deep;
  expect_refusal(second(folders), "more than 50000 files and folders");
}

TEST_F(Packages, AKilledInstallLeavesAWholeVersionAndTheNextClearsUp) {
  install_first();
  std::vector<Entry> many(20'000);
  for (std::size_t i = 0; i < many.size(); ++i) many[i].name = "mine/" + std::to_string(i);
  write("p.zip", second(many));
  const Ran ran = shell("wayside install p.zip & until [[ -e " + own +
                        "/.wayside-work/new/0 ]] || ! kill -0 $!; do :; done; kill -KILL $!; wait $!");
  ASSERT_EQ(ran.status, 128 + 9);
  EXPECT_EQ(answer(), "c1");
  EXPECT_THAT(host().problems(), IsEmpty());
  EXPECT_EQ(install(second()).status, 0);
  EXPECT_THAT(installed(), ElementsAre("mine/mine.so", "mine/plugin.toml"));
}

TEST_F(Packages, InstallsAtTheSameTimeTakeTurns) {
  write("p.zip", second());
  const Ran ran = shell("for _ in 1 2 3 4 5 6; do wayside install p.zip -q & done; wait");
  EXPECT_EQ(ran.out + ran.err, "");
  EXPECT_THAT(installed(), ElementsAre("mine/mine.so", "mine/plugin.toml"));
}

TEST_F(Packages, InstallingOpensNoLibrary) {
  write("p.zip", second());
  EXPECT_THAT(shell("LD_DEBUG=files wayside install p.zip").err, Not(HasSubstr("mine.so")));
  EXPECT_THAT(shell("LD_DEBUG=files wayside plugins mine").err, HasSubstr("mine.so"));
}

TEST_F(Packages, InstallAndRemoveSayWhoIsLeftOut) {
  const std::string keys = "author = 'The authors'\nneeds = { mine = '2', color-key = '*' }";
  Ran ran = install(second({}, manifest("1", "user", "mine.so", keys)));
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.err, HasSubstr("warning: 'user' needs the plugin 'mine' 2 or later, which is not installed"));
  EXPECT_EQ(install(second()).err, "");
  EXPECT_THAT(shell("wayside plugins user").out, HasSubstr("Author: The authors\nNeeds: color-key, mine 2 or later\n"));
  EXPECT_EQ(nlohmann::json::parse(shell("wayside plugins user --json").out).at("needs").at("mine"), "2");
  EXPECT_THAT(shell("wayside validate " + own).out, HasSubstr("user: manifest: passed"));
  EXPECT_THAT(shell("wayside remove mine").err, HasSubstr("warning: 'user' needs the plugin 'mine'"));
  EXPECT_EQ(shell("wayside remove user").status, 0);
}

TEST_F(Packages, ATypeThatClashesIsNotBlamedOnTheConfiguration) {
  ASSERT_EQ(install(second({}, manifest("1", "a", "mine.so", "types.t.order = 1"))).err, "");
  const Ran ran = install(second({}, manifest("1", "b", "mine.so", "types.t.order = 2")));
  EXPECT_THAT(ran.err, HasSubstr("the plugin 'a' declares the type 't' differently"));
  EXPECT_THAT(ran.err, Not(HasSubstr("your configuration")));
  write(".config/wayside/config.toml", "plugins.mine.enabled = false");
  EXPECT_THAT(install(second()).err, HasSubstr("your configuration disables 'mine'"));
}

TEST_F(Packages, RemoveTakesOnlyWhatTheUserInstalled) {
  Ran ran = shell("wayside remove color-key");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.err, HasSubstr("'color-key' is part of this Wayside, so it is not removed"));
  EXPECT_FALSE(exists(".local"));

  EXPECT_THAT(install(second({}, manifest("7", "color-key"))).out, HasSubstr("; it shadows "));
  ran = shell("wayside remove color-kye");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("did you mean 'color-key'?"));
  EXPECT_THAT(shell("wayside remove color-key").out, HasSubstr(" remains in "));

  write(own + "/broken/plugin.toml", "id = ");
  EXPECT_EQ(shell("wayside remove broken").status, 0);
  EXPECT_THAT(installed(), IsEmpty());
}

TEST_F(Packages, JsonIsOneLineWhetherOrNotItSucceeds) {
  install_first();
  const nlohmann::json expected{{"file", "p.zip"},
                                {"ok", true},
                                {"plugin", "mine"},
                                {"version", "2"},
                                {"folder", scratch / own + "/mine"},
                                {"removed", Texts{"1"}},
                                {"diagnostics", Texts()}};
  EXPECT_EQ(nlohmann::json::parse(install(second(), "--json").out), expected);
  const Ran ran = install("junk", "--json");
  EXPECT_EQ(ran.status, 1);
  EXPECT_EQ(nlohmann::json::parse(ran.out).at("ok"), false);
  EXPECT_EQ(nlohmann::json::parse(ran.out).at("diagnostics").at(0).at("file"), scratch / "p.zip");
  EXPECT_EQ(nlohmann::json::parse(shell("wayside pack " + own + " -o q.zip --json").out).at("version"), "2");
  EXPECT_EQ(nlohmann::json::parse(shell("wayside remove mine --json").out).at("removed").at(0), "2");
}

}  // namespace
}  // namespace wayside::testing

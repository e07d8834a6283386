// What a host makes of the plugins that people have put into its folders.
#include <wayside/host/sharing.hpp>

#include "support/stage.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using namespace std::string_literals;

class Finding : public Stage {
 protected:
  /// `more` is further keys, from the manifest's fifth line.
  void put(const std::string& folder, const std::string& id, const std::string& version, const std::string& more = {}) {
    write(folder + "/plugin.toml", "format = 1\nid = '" + id + "'\nversion = '" + version + "'\nlibrary = 'a.so'\n" +
                                       more + "\n" + loader("note", "note"));
    end_host();
  }
  Texts in_use() {
    Texts list;
    for (const PluginInfo& plugin : host().plugins()) list.push_back(plugin.id + " " + plugin.version);
    return list;
  }
  Texts problems() {
    Texts list;
    for (const Diagnostic& each : host().problems()) list.push_back(to_string(each));
    return list;
  }
};

TEST_F(Finding, OfTwoVersionsInOneFolderTheHigherWinsWhicheverComesFirst) {
  // The pre-releases of 1.0.0 are the example in the specification of semantic versions.
  const Texts rising{"nightly",
                     "0.1.0",
                     "0.2.0",
                     "0.9.0",
                     "0.10.0",
                     "1.0.0-alpha",
                     "1.0.0-alpha.1",
                     "1.0.0-alpha.beta",
                     "1.0.0-beta",
                     "1.0.0-beta.2",
                     "1.0.0-beta.11",
                     "1.0.0-rc.1",
                     "1.0.0",
                     "1.0.0.1",
                     "v1.1rc9",
                     "1.1rc10",
                     "1.1+build.7",
                     "02",
                     "10",
                     "99999999999999999999999"};
  for (std::size_t i = 1; i < rising.size(); ++i) {
    for (const bool higher_first : {false, true}) {
      put("plugins/a", "twin", rising[higher_first ? i : i - 1]);
      put("plugins/b", "twin", rising[higher_first ? i - 1 : i]);
      EXPECT_THAT(in_use(), ElementsAre("twin " + rising[i]));
      EXPECT_THAT(problems(), ElementsAre(HasSubstr("which has the higher version " + rising[i])));
    }
  }
}

TEST_F(Finding, AnEarlierFolderShadowsAHigherVersion) {
  options.plugin_folders.push_back(scratch / "later");
  put("plugins/a", "twin", "0.1.0");
  put("later/a", "twin", "2.0.0");
  EXPECT_THAT(in_use(), ElementsAre("twin 0.1.0"));
}

TEST_F(Finding, TheManifestSaysWhoMadeItAndWhatItNeeds) {
  put("plugins/base", "org.base", "1.2");
  put("plugins/a", "a", "1",
      "author = ['One', 'Two']\nlicense = 'MIT'\nhomepage = 'https://example.org'\nmin_host = '1.1'\n"
      "needs = { 'org.base' = '1.2.0' }");
  EXPECT_THAT(problems(), IsEmpty());
  const SharingInfo info = sharing_info(host().plugins().at(0));
  EXPECT_THAT(
      (Texts{info.author, info.license, info.homepage, info.min_host, info.needs.at(0).id, info.needs.at(0).version}),
      ElementsAre("One, Two", "MIT", "https://example.org", "1.1", "org.base", "1.2.0"));
}

TEST_F(Finding, AMistakeInThoseKeysIsOnlyAWarning) {
  for (const char* line : {"author = 7", "license = ['MIT']", "min_host = 1.1", "min_host = '>=1.1'", "needs = ['b']",
                           "needs = { b = '^1' }"}) {
    put("plugins/a", "a", "1", line);
    EXPECT_THAT(problems(), ElementsAre(HasSubstr("plugin.toml:5: warning: "))) << line;
    EXPECT_THAT(in_use(), ElementsAre("a 1"));
  }
}

TEST_F(Finding, APluginForALaterHostSaysSoBeforeAnyOtherComplaint) {
  put("plugins/a", "a", "2", "min_host = '99.0'\nnew_key = 1\nparameters.p.type = 'matrix'");
  put("plugins/older", "a", "1");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr(":5: error: this plugin needs Wayside 99.0 or later, and this is " +
                                                std::string(version()))));
  EXPECT_THAT(in_use(), ElementsAre("a 1"));
}

TEST_F(Finding, AnUnmetNeedLeavesThePluginOutAndSaysWhatToDo) {
  put("plugins/a", "a", "1", "needs = { b = '0.10' }");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("'a' needs the plugin 'b' 0.10 or later, which is not installed")));
  EXPECT_THAT(in_use(), IsEmpty());

  put("plugins/b-1", "b", "0.9");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("b-1/plugin.toml is version 0.9; install a later one")));
  EXPECT_THAT(in_use(), ElementsAre("b 0.9"));

  put("plugins/b-1", "b", "0.10", "concurrent = 'yes'");
  EXPECT_THAT(problems().back(), HasSubstr("which is itself left out"));

  put("plugins/b-1", "b", "0.10");
  EXPECT_THAT(in_use(), ElementsAre("a 1", "b 0.10"));

  Configuration without{.plugins = {{"b", {.enabled = false}}}};
  host().configure(without);
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("which is disabled")));
  EXPECT_THAT(in_use(), ElementsAre("b 0.10"));

  without.plugins["a"].enabled = false;
  host().configure(without);
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Finding, ARingOfNeedsStandsOrFallsTogether) {
  put("plugins/a", "a", "1", "needs = { b = '*' }");
  put("plugins/b", "b", "nightly", "needs = { c = '1' }");
  put("plugins/c", "c", "1", "needs = { a = '1', z = '1' }");
  EXPECT_THAT(in_use(), IsEmpty());
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("'c' needs the plugin 'z'"), HasSubstr("'b' needs the plugin 'c'"),
                                      HasSubstr("'a' needs the plugin 'b', which is itself left out")));

  write("plugins/z/plugin.toml", "format = 1\nid = 'z'\nversion = '1'\nlibrary = 'a.so'\n" + loader("note", "note"));
  host().poll_changes();
  EXPECT_THAT(in_use(), ElementsAre("a 1", "b nightly", "c 1", "z 1"));
}

TEST_F(Finding, APluginThatIsLeftOutShadowsNothing) {
  options.plugin_folders.push_back(scratch / "later");
  put("plugins/a", "a", "2", "needs = { z = '1' }");
  put("later/a", "a", "1");
  EXPECT_THAT(in_use(), ElementsAre("a 1"));
}

TEST_F(Finding, AFolderNestedTooDeepIsNamedUnlessItIsFoundAnotherWay) {
  put("plugins/download/linux/a", "a", "1");
  put("plugins/.hidden/b", "b", "1");
  std::filesystem::create_directory(scratch / "plugins/ring");
  std::filesystem::create_directory_symlink(".", scratch / "plugins/ring/loop");
  EXPECT_THAT(problems(),
              ElementsAre(scratch / "plugins/download/linux/a/plugin.toml: warning: this plugin is nested " +
                          "too deep to be used; move its folder 'a' directly into " + scratch / "plugins"));
  options.plugin_folders.push_back(scratch / "plugins/download/linux");
  end_host();
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Finding, AnUnopenedArchiveIsNamedUnlessItIsAPluginsOwn) {
  put("plugins/a", "a", "1");
  put("single", "b", "1");
  for (const char* name : {"plugins/a/own.zip", "single/own.zip", "plugins/b.ZIP", "plugins/c/c.tar.gz", "d.zip"}) {
    write(name, "PK");
  }
  options.plugin_folders.insert(options.plugin_folders.end(), {scratch / "single", scratch / "d.zip"});
  EXPECT_THAT(
      problems(),
      ::testing::UnorderedElementsAre(
          HasSubstr("b.ZIP: warning: no plugin is taken from an unopened archive; give it to 'wayside install'"),
          HasSubstr("c.tar.gz: warning: no plugin is taken from an unopened archive; unpack it"),
          HasSubstr("d.zip: warning: no plugin is taken from an unopened archive")));
}

TEST_F(Finding, ALibraryThatIsNoneIsCalledWhatItIs) {
  std::filesystem::copy_file(test_library("plain-c"), scratch / "good.so");
  // In an ELF header, byte 4 is the word size, 5 the byte order, 16 the type of file and 18 the processor.
  const auto changed = [&](std::size_t at, const std::string& bytes) {
    return read("good.so").replace(at, bytes.size(), bytes);
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"<!DOCTYPE html>\r\n<p>Non trouv\xC3\xA9</p>", "is a text file"},
      {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 16000\n", "is a Git LFS pointer"},
      {"MZ\x90\0\3\0\0\0"s, "is a Windows DLL"},
      {"\xCF\xFA\xED\xFE\x0C\0\0\1"s, "is built for macOS"},
      {"!<arch>\n/   ", "is a static library"},
      {"\1\2\3", "is not a shared library for this system"},
      {changed(18, "\xF3\0"s), "is built for 64-bit RISC-V; get the plugin's build for 64-bit"},
      {changed(18, "\3\0"s).replace(4, 1, "\1"), "is built for 32-bit x86"},
      {changed(18, "\0\x15"s).replace(5, 1, "\2"), "is built for 64-bit big-endian PowerPC"},
      {changed(16, "\1\0"s), "is a program or an object file"}};
  put("plugins/a", "a", "1");
  for (const auto& [bytes, words] : cases) {
    write("plugins/a/a.so", bytes);
    end_host();
    EXPECT_THAT(trail(load("a.note")), HasSubstr("plugins/a/a.so " + words));
  }
}

}  // namespace
}  // namespace wayside::testing

#include <wayside/plugin.hpp>

#include "host/system.hpp"
#include "support/stage.hpp"

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;

class Discovery : public Stage {
 protected:
  std::string problems() {
    std::string text;
    for (const Diagnostic& each : host().problems()) text += to_string(each) + "\n";
    return text;
  }
  /// What is said of one manifest, with a healthy one beside it.
  std::string problems_of(const std::string& manifest) {
    add({"healthy"});
    write("plugins/bad/plugin.toml", manifest);
    end_host();
    EXPECT_EQ(trail(load("a.note", {.plugin = "healthy"})), "healthy");
    return problems();
  }
  std::string head = "format = 1\nid = 'bad'\nversion = '1'\nlibrary = 'x.so'\n";
};

TEST_F(Discovery, OpensOnlyTheLibrariesThatARequestNeeds) {
  add({"needed"});
  add({"idle", "answer", 9, loader("note", "other")});
  std::string log;
  options.log = [&](LogLevel, std::string_view line) { log.append(line).append("\n"); };
  options.log_level = LogLevel::debug;
  EXPECT_EQ(host().plugins().size(), 2);
  EXPECT_EQ(log, "");
  load("a.note").value();
  EXPECT_EQ(log, "opening the plugin 'needed'\n");
}

TEST_F(Discovery, TheLogGetsDiagnosticsAndFailuresAtTheirLevels) {
  add({"plugin", "warn"});
  std::vector<std::pair<LogLevel, std::string>> log;
  options.log = [&](LogLevel level, std::string_view line) { log.emplace_back(level, line); };
  load("a.note").value();
  EXPECT_FALSE(load("none.note"));
  ASSERT_EQ(log.size(), 2);
  EXPECT_EQ(log[0], std::pair(LogLevel::warning, note + ":3: warning: mind the gap"));
  EXPECT_EQ(log[1].first, LogLevel::error);
}

TEST_F(Discovery, ABrokenManifestIsNamedWithItsLineAndStopsNothing) {
  EXPECT_THAT(problems_of("format = 1\nid = \n"), HasSubstr("bad/plugin.toml:2: error: this is not valid TOML"));
  EXPECT_THAT(problems_of("id = 'bad'"), HasSubstr("'format' is missing"));
  EXPECT_THAT(problems_of("\nFormat = 1"), HasSubstr(":2: error: 'Format' must be written 'format'"));
  EXPECT_THAT(problems_of("format = 2"), HasSubstr(":1: error: format 2 needs a later version"));
  EXPECT_THAT(problems_of(head), HasSubstr("the plugin has no capability"));
  EXPECT_THAT(problems_of(head + "[[loader]]\n"), HasSubstr(":5: error: 'kind' is missing"));
  EXPECT_THAT(problems_of(head + loader("x", "y", "priority = 'high'")),
              HasSubstr(":8: error: 'priority' must be a whole"));
  EXPECT_THAT(problems_of(head + loader("x", "y", "magic = ['PNG']")), HasSubstr("pairs of hex digits"));
  EXPECT_THAT(problems_of(head + loader("x", "y", "[parameters.p]\ntype = 'numbr'")),
              HasSubstr("did you mean 'number'?"));
  EXPECT_THAT(problems_of(head + loader("x", "y", "[parameters.p]\ntype = 'number'\nmin = 1\ndefault = 0")),
              HasSubstr(":11: error: the default of parameter 'p' must be at least 1, not 0"));
  EXPECT_EQ(host().plugins().size(), 1);
}

TEST_F(Discovery, AnUnknownKeyIsOnlyAWarning) {
  EXPECT_THAT(problems_of(head + loader("x", "y", "priorty = 1")),
              HasSubstr(":8: warning: unknown key 'priorty'; did you mean 'priority'?"));
  EXPECT_EQ(host().plugins().size(), 2);
}

TEST_F(Discovery, ManifestsReadAsEditorsSaveThem) {
  const std::string clean = head + loader("x", ".Y");
  std::string utf16 = "\xFF\xFE";
  std::string crlf = "\xEF\xBB\xBF";
  std::string cr;
  for (const char c : clean) {
    utf16 += {c, '\0'};
    crlf += c == '\n' ? "\r\n" : std::string(1, c);
    cr += c == '\n' ? '\r' : c;
  }
  for (const std::string& text :
       {utf16, utf16.substr(2), '\0' + utf16.substr(2, 2 * clean.size() - 1), crlf, cr, cr + "\n", clean + '\x1A'}) {
    EXPECT_EQ(problems_of(text), "");
    EXPECT_EQ(host().plugins().front().capabilities.at(0).extensions, Texts{"y"});
  }
}

TEST_F(Discovery, ADuplicateIdInOneFolderIsReportedAndTheFirstUsed) {
  add({"twin"});
  write("plugins/z-copy/plugin.toml", read("plugins/twin/plugin.toml"));
  EXPECT_THAT(problems(), HasSubstr("z-copy/plugin.toml: warning: the id 'twin' is taken by " +
                                    scratch / "plugins/twin/plugin.toml"));
  EXPECT_EQ(trail(load("a.note")), "twin");
}

TEST_F(Discovery, APluginThatIsFoundTwiceDoesNotShadowItself) {
  add({"plugin"});
  options.plugin_folders.push_back(scratch / "plugins/plugin");
  EXPECT_EQ(problems(), "");
}

TEST_F(Discovery, EarlierFoldersShadowLaterOnes) {
  const std::string separator = on_windows ? ";" : ":";
  const Variable path("WAYSIDE_PLUGIN_PATH", separator + scratch / "path" + separator + "relative");
  const Variable data(on_windows ? "APPDATA" : "XDG_DATA_HOME", scratch / "data");
  options.user_plugins = true;
  configuration().plugin_folders = {scratch / "configured"};
  for (const char* folder :
       {on_windows ? "data/Wayside/plugins" : "data/wayside/plugins", "path", "configured", "plugins"}) {
    add({.id = "same", .folder = folder});
    end_host();
    EXPECT_EQ(host().plugins().at(0).manifest, scratch / folder + "/same/plugin.toml");
  }
  EXPECT_THAT(problems(), HasSubstr("'relative' in WAYSIDE_PLUGIN_PATH is ignored"));
}

TEST_F(Discovery, AManifestNamesItsLibraryAsEitherSystemWould) {
  const std::string own = on_windows ? ".dll" : ".so";
  const std::string foreign = on_windows ? ".so" : ".dll";
  for (const std::string& named : {"puppet" + own, "puppet" + foreign, "libpuppet" + foreign}) {
    add({.id = "both", .library = named});
    write("plugins/both/puppet" + foreign, "not this one");
    if (!std::filesystem::exists(scratch / "plugins/both/puppet" + own)) {
      std::filesystem::copy_file(test_library("puppet"), scratch / "plugins/both/puppet" + own);
    }
    end_host();
    EXPECT_EQ(trail(load("a.note")), "both") << named;
  }
}

TEST_F(Discovery, ABuildForOnlyTheOtherSystemIsNamedAsThat) {
  add({.id = "foreign", .library = "x.so"});
  write(on_windows ? "plugins/foreign/x.so" : "plugins/foreign/x.dll", on_windows ? "\177ELF\2\1" : "MZ\220\3");
  EXPECT_THAT(trail(load("a.note")),
              HasSubstr(on_windows ? "x.so is built for Linux; get the plugin's build for Windows"
                                   : "x.dll is a Windows DLL or program; get the plugin's build for Linux"));
}

class Greeter final : public v2::IPlugin {
  Result<Content> load(v2::IHost& host, const Request& request) override {
    const std::string below(host.load_next(request)->text("trail"));
    return Builder(host, "note").text("trail", host.find_interface<char>("test.greeting/1") + below).seal();
  }
};

TEST_F(Discovery, ALinkedInPluginChainsAndGetsTheEmbeddersInterface) {
  add({"default"});
  options.linked_plugins = {
      {"format = 1\nid = 'own'\nversion = '1'\n" + loader("note", "note", "priority = 1"), plugin_entry<Greeter>}};
  options.interfaces["test.greeting/1"] = "hello, ";
  configuration().isolate = true;
  EXPECT_EQ(trail(load("a.note")), "hello, default");
  EXPECT_EQ(trail(load("a.note", {.parameters = {{"act", "interface"}}, .plugin = "default"})), "none");
}

TEST_F(Discovery, TheUsersConfigurationIsReadWhole) {
  add({"plugin"});
  add({.id = "extra", .priority = -1, .folder = "config/wayside/more"});
  write("config/wayside/config.toml",
        "format = 1\nplugin_folders = ['more']\nfall_through = true\n[limits]\ndepth = 7\nworker_seconds = 2.5\n"
        "[plugins.extra]\npriority = 5\nisolate = false\nparameters = { name = 'renamed' }\n[plugins.plugni]\n");
  const Variable home(on_windows ? "APPDATA" : "XDG_CONFIG_HOME", scratch / "config");
  const Configuration read = *Configuration::read_users();
  EXPECT_TRUE(read.fall_through);
  EXPECT_EQ(read.limits.depth, 7);
  EXPECT_EQ(read.limits.worker_seconds, 2.5);
  options.configuration.reset();
  EXPECT_EQ(trail(load("a.note")), "renamed");
  EXPECT_THAT(problems(), HasSubstr("unknown plugin 'plugni'; did you mean 'plugin'?"));
}

TEST_F(Discovery, AMistakeInTheConfigurationNamesItsLine) {
  const auto error_in = [&](const std::string& text) {
    return to_string(Configuration::read(write("c.toml", text)).error());
  };
  EXPECT_THAT(error_in("\n[limits]\nsample = 1"),
              HasSubstr("c.toml:3: error: unknown key 'sample'; did you mean 'samples'?"));
  EXPECT_THAT(error_in("[limits]\ndepth = -1"),
              HasSubstr("c.toml:2: error: 'depth' must be a whole number from 1 to 256"));
  EXPECT_THAT(error_in("fall_through = 'yes'"), HasSubstr("must be true or false"));
  EXPECT_THAT(error_in("# caf\xE9\n"), HasSubstr("save the file as UTF-8"));
  EXPECT_THAT(error_in(R"(plugin_folders = ["mods\mine"])"), HasSubstr("in single quotes"));
  std::string key = "a";
  for (int i = 0; i < 100'000; ++i) key += R"(."\",")";
  EXPECT_THAT(error_in("\n" + key + " = 1"), HasSubstr("c.toml:2: error: a key has more than 64 parts"));
}

}  // namespace
}  // namespace wayside::testing
